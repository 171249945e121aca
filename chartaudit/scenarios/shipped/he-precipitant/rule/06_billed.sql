select
    codes.hadm_id,
    bool_or({{ has_code(criteria, 'ascites', 'codes') }}) as has_ascites,
    bool_or({{ has_code(criteria, 'trigger', 'codes') }}) as has_trigger
from {{ ref('stg_diagnoses_icd') }} as codes
inner join {{ ref('cases') }} as cases on codes.subject_id = cases.subject_id and codes.hadm_id = cases.hadm_id
group by codes.hadm_id
