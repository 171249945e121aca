select distinct
    codes.subject_id,
    codes.hadm_id
from {{ ref('stg_diagnoses_icd') }} as codes
inner join {{ ref('stg_edstays') }} as visits on codes.hadm_id = visits.hadm_id
inner join {{ ref('stg_triage') }} as triage on visits.stay_id = triage.stay_id
where {{ has_code(criteria, 'pneumonia', 'codes') }}
