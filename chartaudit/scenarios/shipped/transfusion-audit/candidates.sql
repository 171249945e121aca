select distinct
    subject_id,
    hadm_id
from {{ ref('stg_inputevents') }}
where amount > 0 and ({{ has_itemid(criteria, 'timed_unit') }} or {{ has_itemid(criteria, 'untimed_total') }})
