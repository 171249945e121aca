select distinct
    stays.subject_id,
    stays.hadm_id,
    stays.stay_id
from {{ ref('stg_icustays') }} as stays
inner join {{ ref('stg_diagnoses_icd') }} as codes on stays.hadm_id = codes.hadm_id
where {{ has_code(criteria, 'ketoacidosis', 'codes') }}
