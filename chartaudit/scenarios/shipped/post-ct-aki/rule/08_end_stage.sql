select codes.hadm_id, min(codes.ref) as ref
from {{ ref('stg_diagnoses_icd') }} as codes
where {{ has_code(criteria, 'end_stage', 'codes') }}
group by codes.hadm_id
