select hadm_id, min(ref) as ref
from {{ ref('stg_poe') }}
where transaction_type is distinct from 'D/C' and {{ matches(criteria, 'consultation', 'order_subtype') }}
group by hadm_id
