-- Only the claim about fever is tried, and only on ICU readings. That sorts cases for sampling, and settles none.
select
    cases.note_id,
    cases.hadm_id,
    -- An admission that the source lacks has no patient.
    coalesce(admission.subject_id, 0) as subject_id,
    admission.ref as admission_ref,
    admission.arrival,
    admission.departure,
    claims.ref as note_ref,
    claims.* exclude (note_id, hadm_id, ref),
    temperatures.* exclude (hadm_id),
    (
        select min(labs.charttime) from {{ ref('lab_results') }} as labs
        where
            labs.subject_id = admission.subject_id and labs.analyte = 'sodium'
            and labs.charttime between admission.arrival and admission.departure
    ) as first_labs_at,
    case
        when claims.ref is null then 'no_note'
        when temperatures.peak is null then 'unmeasured'
        when claims.asserts then if(temperatures.fevers = 0, 'contradicted', 'holds')
        when claims.denies_ever and temperatures.fevers > 0 then 'contradicted'
        when claims.denies and temperatures.fevers >= {{ threshold(criteria, 'readings') }} then 'contradicted'
        when claims.denies_ever and temperatures.peak > {{ threshold(criteria, 'fever') }} then 'disputed'
        when claims.takes_in_wards then 'uncovered'
        else 'holds'
    end as finding
from {{ ref('cases') }} as cases
left join admission on cases.hadm_id = admission.hadm_id
left join claims on cases.note_id = claims.note_id and cases.hadm_id = claims.hadm_id
left join icu_temperatures as temperatures on cases.hadm_id = temperatures.hadm_id
