select
    stays.subject_id,
    stays.hadm_id,
    arg_min(stays.stay_id, (stays.intime, stays.stay_id)) as stay_id
from {{ ref('stg_edstays') }} as stays
inner join {{ ref('stg_diagnoses_icd') }} as codes on stays.hadm_id = codes.hadm_id
where {{ has_code(criteria, 'infarction', 'codes') }}
group by stays.subject_id, stays.hadm_id
