select distinct codes.hadm_id
from {{ ref('stg_diagnoses_icd') }} as codes
where {{ has_code(criteria, 'embolism', 'codes') }}
