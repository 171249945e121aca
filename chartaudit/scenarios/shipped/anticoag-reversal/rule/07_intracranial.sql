select
    admission.subject_id,
    admission.hadm_id,
    coalesce(min(scans.charttime), min(admission.arrival)) as scanned_at,
    arg_min(scans.ref, (scans.charttime, scans.ref)) as scan_ref
from admission
inner join {{ ref('stg_diagnoses_icd') }} as codes on admission.hadm_id = codes.hadm_id
left join {{ ref('imaging_reports') }} as scans
    on
        admission.subject_id = scans.subject_id and scans.charttime between admission.arrival and admission.first_day_end
        and {{ matches(criteria, 'head', 'scans.exam') }} and not scans.done_elsewhere
where {{ has_code(criteria, 'intracranial', 'codes') }}
group by admission.subject_id, admission.hadm_id
