select
    first_stay.*,
    imaging.* exclude (subject_id, hadm_id),
    addenda.refs as addendum_refs,
    case
        when first_stay.intime is null or first_stay.outtime is null then 'no_stay'
        when imaging.study_ref is not null then 'done'
        when imaging.borderline_ref is not null then 'borderline'
        when imaging.open_order_ref is not null then 'open_order'
        when coalesce(imaging.reports, 0) = 0 and (imaging.radiology_orders > 0 or any_orders.hadm_id is null)
            then 'no_reports'
        else 'none'
    end as finding
from first_stay
left join imaging on first_stay.subject_id = imaging.subject_id and first_stay.hadm_id = imaging.hadm_id
left join addenda on first_stay.subject_id = addenda.subject_id and first_stay.hadm_id = addenda.hadm_id
left join any_orders on first_stay.hadm_id = any_orders.hadm_id
