with requests as (
    select subject_id, ref, drug, starttime as requested_at
    from {{ ref('stg_prescriptions') }}
    where
        {{ matches(criteria, 'intravenous', 'route') }}
        and coalesce(try_cast(dose_val_rx as double) > {{ threshold(criteria, 'catheter_mg') }}, true)
    union all
    select subject_id, ref, name as drug, charttime as requested_at from {{ ref('stg_pyxis') }}
)

select visit.hadm_id, visit.stay_id, list(requests.ref) as order_refs
from visit
inner join requests
    -- An order's start is often rounded down to the hour.
    on
        visit.subject_id = requests.subject_id
        and requests.requested_at between date_trunc('hour', visit.arrival) and visit.acute_end
where {{ matches(criteria, 'lytic', 'requests.drug') }} and not {{ matches(criteria, 'clearance', 'requests.drug') }}
group by visit.hadm_id, visit.stay_id
