-- These hint at an excuse, and cannot establish one.
select codes.hadm_id from {{ ref('stg_diagnoses_icd') }} as codes
where {{ has_code(criteria, 'indication', 'codes') }}
union
select hadm_id from {{ ref('stg_inputevents') }}
where {{ has_itemid(criteria, 'paralytic') }}
union
select hadm_id from {{ ref('stg_chartevents') }}
where {{ has_itemid(criteria, 'excusing_sign') }} and not {{ matches(criteria, 'sign_absent', 'value') }}
union
select hadm_id from {{ ref('code_statuses') }}
where comfort_only
