select
    subject_id,
    ref,
    if({{ has_itemid(criteria, 'pump') }}, 'pump', 'fingerstick') as kind,
    charttime as started_at,
    charttime as ended_at,
    try_cast(valuenum as decimal(18, 4)) as result
from {{ ref('stg_chartevents') }}
where ({{ has_itemid(criteria, 'fingerstick') }} or {{ has_itemid(criteria, 'pump') }}) and valuenum > 0
