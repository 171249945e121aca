select hadm_id, count(*) as ct_orders, list(ref) as refs from {{ ref('stg_poe') }}
where transaction_type = 'New' and {{ matches(criteria, 'ct_order', 'order_subtype') }}
group by hadm_id
