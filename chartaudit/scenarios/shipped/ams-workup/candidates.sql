select distinct
    codes.subject_id,
    codes.hadm_id
from {{ ref('stg_diagnoses_icd') }} as codes
inner join {{ ref('admission_windows') }} as stay on codes.hadm_id = stay.hadm_id
where stay.summary_refs is not null and {{ has_code(criteria, 'altered', 'codes') }}
