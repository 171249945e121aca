with imaging as (
    select index_stay.subject_id, index_stay.hadm_id, orders.ref
    from index_stay
    inner join {{ ref('stg_poe') }} as orders on index_stay.hadm_id = orders.hadm_id
    where {{ matches(criteria, 'imaging_order', 'orders.order_type') }}
    union all
    select index_stay.subject_id, index_stay.hadm_id, reports.ref
    from index_stay
    inner join {{ ref('stg_radiology') }} as reports
        on index_stay.subject_id = reports.subject_id and reports.charttime between index_stay.arrival and index_stay.departure
    union
    select subject_id, hadm_id, unnest(other_imaging_refs) as ref from index_stay
)

select subject_id, hadm_id, min(ref) as imaging_ref, list(ref) as imaging_refs
from imaging
group by subject_id, hadm_id
