select subject_id, hadm_id, min(ref) as ref
from {{ ref('stg_poe') }}
where transaction_type is distinct from 'D/C' and {{ matches(criteria, 'palliative_order', 'order_subtype') }}
group by subject_id, hadm_id
