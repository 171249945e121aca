-- Without reports, a scan outside the ICU leaves nothing but its order.
select first_scan.subject_id, first_scan.hadm_id
from first_scan
inner join {{ ref('stg_poe') }} as orders on first_scan.hadm_id = orders.hadm_id and first_scan.scanned_at >= orders.ordertime
where
    not first_scan.has_report and {{ matches(criteria, 'ct_order', 'orders.order_subtype') }}
    and orders.transaction_type in ('New', 'Change') and orders.discontinued_by_poe_id is null
group by first_scan.subject_id, first_scan.hadm_id, first_scan.scanned_at
having
    min(orders.ordertime) < first_scan.scanned_at - {{ hours(criteria, 'order_wait_hours') }}
    or min(orders.ordertime) < max(orders.ordertime) - {{ hours(criteria, 'order_gap_hours') }}
