select
    note_id,
    hadm_id,
    ref,
    {{ matches(criteria, 'no_fever', 'text') }} as denies,
    {{ matches(criteria, 'never_fever', 'text') }} as denies_ever,
    {{ matches(criteria, 'never_in_hospital', 'text') }} as takes_in_wards,
    {{ matches(criteria, 'stayed_febrile', 'text') }} as asserts
from {{ ref('stg_discharge') }}
where note_id in (select cases.note_id from {{ ref('cases') }} as cases)
