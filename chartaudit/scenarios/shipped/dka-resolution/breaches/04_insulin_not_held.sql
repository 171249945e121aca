select
    low.stay_id,
    'low_potassium' as breach,
    greatest(low.hold_from, dose.started_at) as breached_at,
    low.ref as result_ref,
    dose.ref as dose_ref,
    not low.is_borderline or coalesce(low.emar_from <= breached_at, false) as seen
from low_potassium as low
inner join events as dose on low.stay_id = dose.stay_id and dose.kind in ('infusion', 'bolus')
where
    dose.ended_at > low.hold_from and breached_at < low.cleared_at and breached_at <= low.window_end
    and not (low.is_borderline and breached_at >= low.replaced_at)
