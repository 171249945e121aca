select
    cases.*, stay.ref as admission_ref, stay.arrival, stay.departure, stay.summary_refs,
    cases.hadm_id in (
        select codes.hadm_id from {{ ref('stg_diagnoses_icd') }} as codes
        where {{ has_code(criteria, 'liver', 'codes') }}
    ) as has_liver_disease
from {{ ref('cases') }} as cases
left join {{ ref('admission_windows') }} as stay on cases.subject_id = stay.subject_id and cases.hadm_id = stay.hadm_id
