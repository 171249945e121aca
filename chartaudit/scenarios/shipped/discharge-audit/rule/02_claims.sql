select
    note_id,
    hadm_id,
    ref,
    {{ matches(criteria, 'no_fever', 'text') }} as denies,
    {{ matches(criteria, 'never_fever', 'text') }} as denies_ever,
    {{ matches(criteria, 'never_in_hospital', 'text') }} as takes_in_wards,
    {{ matches(criteria, 'stayed_febrile', 'text') }} as asserts,
    {{ matches(criteria, 'claims_blood', 'text') }} as claims_blood,
    {{ matches(criteria, 'claims_creatinine', 'text') }} as claims_creatinine,
    {{ matches(criteria, 'claims_culture', 'text') }} as claims_culture,
    {{ matches(criteria, 'claims_extubation', 'text') }} as claims_extubation,
    {{ matches(criteria, 'claims_labs', 'text') }} as claims_labs,
    {{ matches(criteria, 'claims_hemoglobin', 'text') }} as claims_hemoglobin,
    {{ matches(criteria, 'claims_potassium', 'text') }} as claims_potassium,
    {{ matches(criteria, 'claims_drug', 'text') }} as claims_drug,
    {{ matches(criteria, 'claims_endoscopy', 'text') }} as claims_endoscopy,
    {{ matches(criteria, 'claims_doses', 'text') }} as claims_doses
from {{ ref('stg_discharge') }}
where note_id in (select cases.note_id from {{ ref('cases') }} as cases)
