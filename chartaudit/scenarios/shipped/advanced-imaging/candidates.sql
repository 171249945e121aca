with stays as (
    select subject_id, hadm_id, count(*) as stays, min(intime) as intime, max(outtime) as outtime
    from {{ ref('stg_icustays') }}
    group by subject_id, hadm_id
)

select distinct
    stays.subject_id,
    stays.hadm_id
from stays
inner join {{ ref('stg_poe') }} as orders on stays.hadm_id = orders.hadm_id
where
    orders.order_type = 'Radiology' and orders.transaction_type = 'New'
    and if(
        stays.stays = 1,
        orders.ordertime between stays.intime and stays.outtime,
        {{ matches(criteria, 'ct_order', 'orders.order_subtype') }}
        or {{ matches(criteria, 'mri_order', 'orders.order_subtype') }}
        or {{ matches(criteria, 'guided_order', 'orders.order_subtype') }}
    )
