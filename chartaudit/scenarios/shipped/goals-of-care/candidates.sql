with ill as (
    select hadm_id from {{ ref('stg_icustays') }}
    union
    select codes.hadm_id from {{ ref('stg_diagnoses_icd') }} as codes
    where {{ has_code(criteria, 'grave_diagnosis', 'codes') }}
)

select
    stay.subject_id,
    stay.hadm_id
from {{ ref('admission_windows') }} as stay
left join ill on stay.hadm_id = ill.hadm_id
where stay.died or ill.hadm_id is not null
