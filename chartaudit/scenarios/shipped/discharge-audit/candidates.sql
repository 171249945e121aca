select subject_id, note_id, hadm_id
from {{ ref('stg_discharge') }}
where
    hadm_id in (select stays.hadm_id from {{ ref('stg_icustays') }} as stays)
    and ({{ matches(criteria, 'no_fever', 'text') }} or {{ matches(criteria, 'stayed_febrile', 'text') }})
