select
    poe_id,
    subject_id,
    if({{ says('order_subtype', 'code status|resuscitation status') }}, 'Code status', 'Detail') as field_name,
    unnest(details) as field_value,
    place
from {{ ref('orders') }}
where left_out is null
