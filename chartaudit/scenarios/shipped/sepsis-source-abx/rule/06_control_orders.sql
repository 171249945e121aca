select hadm_id, list(ref) as refs
from {{ ref('stg_poe') }}
where {{ matches(criteria, 'control_order', 'order_subtype') }}
group by hadm_id
