select
    subject_id,
    hadm_id,
    bool_or({{ matches(criteria, 'talk', 'text') }}) as tells_of_talk,
    bool_or({{ matches(criteria, 'meeting', 'text') }}) as tells_of_meeting
from {{ ref('stg_discharge') }}
group by subject_id, hadm_id
