-- Only the claim about fever is tried, and only on ICU readings. That sorts cases for sampling, and settles none.
with cases as (select * from {{ ref('cases') }}),

claims as (
    select
        note_id,
        hadm_id,
        ref,
        {{ matches(criteria, 'no_fever', 'text') }} as denies,
        {{ matches(criteria, 'never_fever', 'text') }} as denies_ever,
        {{ matches(criteria, 'never_in_hospital', 'text') }} as takes_in_wards,
        {{ matches(criteria, 'stayed_febrile', 'text') }} as asserts
    from {{ ref('stg_discharge') }}
    where note_id in (select cases.note_id from cases)
),

admission as (
    select subject_id, hadm_id, ref, arrival, departure from {{ ref('admission_windows') }}
    where hadm_id in (select cases.hadm_id from cases)
),

readings as (
    select
        admission.hadm_id,
        vitals.ref,
        vitals.charttime,
        vitals.result,
        min(vitals.result) over (
            partition by admission.hadm_id order by epoch(vitals.charttime) / 60
            range between {{ listed(criteria, 'dispute_minutes', 'number') or 0 }} preceding
            and {{ listed(criteria, 'dispute_minutes', 'number') or 0 }} following
        ) as lowest_nearby
    from admission
    inner join {{ ref('vital_signs') }} as vitals
        on admission.subject_id = vitals.subject_id and vitals.charttime between admission.arrival and admission.departure
    where vitals.vital = 'temperature' and vitals.recorded_in = 'chartevents'
),

temperatures as (
    select
        hadm_id,
        max(result) as peak,
        arg_max(ref, (result, ref)) as peak_ref,
        count(distinct charttime) filter (
            result > {{ threshold(criteria, 'fever') }}
            and lowest_nearby > least({{ threshold(criteria, 'fever') }}, result - {{ threshold(criteria, 'dispute_degrees') }})
        ) as fevers
    from readings
    group by hadm_id
),

decided as (
    select
        cases.note_id,
        cases.hadm_id,
        -- An admission that the source lacks has no patient.
        coalesce(admission.subject_id, 0) as subject_id,
        admission.ref as admission_ref,
        admission.arrival,
        admission.departure,
        claims.ref as note_ref,
        temperatures.* exclude (hadm_id),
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
    from cases
    left join admission on cases.hadm_id = admission.hadm_id
    left join claims on cases.note_id = claims.note_id and cases.hadm_id = claims.hadm_id
    left join temperatures on cases.hadm_id = temperatures.hadm_id
)

select
    note_id,
    hadm_id,
    subject_id,
    case finding
        when 'contradicted' then 'yes' when 'holds' then 'no' when 'disputed' then 'ambiguous' else 'lack_of_data'
    end as verdict,
    case finding
        when 'no_note' then 'The note is not a discharge summary of this admission.'
        when 'unmeasured' then 'No temperature was charted in the ICU.'
        when 'uncovered' then 'The summary denies fever for the whole admission, and wards chart no temperatures.'
        when 'disputed' then format('A reading of {:.1f} °C is disputed by another.', peak)
        else format(
            'ICU temperatures peaked at {:.1f} °C, with fever in {} of them, which seems to {} the summary.',
            peak, fevers, if(finding = 'holds', 'fit', 'contradict')
        )
    end as reason,
    finding = 'no_note' as settled,
    {{ named_refs(
        claim='note_ref',
        record="if(finding = 'no_note', null, peak_ref)",
        context="if(finding = 'no_note', admission_ref, null)",
        absent="if(finding = 'unmeasured', 'temperature', null)"
    ) }} as evidence,
    cast(null as varchar) as row_sets,
    arrival as audit_start,
    departure as audit_end
from decided
