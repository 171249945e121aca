select
    notes.hadm_id,
    bool_or({{ matches(criteria, 'mention', 'notes.text') }}) as mentioned,
    bool_or({{ matches(criteria, 'category', 'notes.text') }}) as categorised,
    bool_or({{ matches(criteria, 'interpretation', 'notes.text') }}) as interpreted,
    bool_or({{ matches(criteria, 'treatment', 'notes.text') }}) as treated
from {{ ref('stg_discharge') }} as notes
where notes.hadm_id in (select cases.hadm_id from {{ ref('cases') }} as cases)
group by notes.hadm_id
