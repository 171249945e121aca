select
    low.stay_id,
    'replacement' as breach,
    low.due_at as breached_at,
    low.ref as result_ref,
    low.due_at <= low.outtime and coalesce(low.emar_from <= low.due_at, false) as seen
from low_potassium as low
where
    low.started_at >= low.intime and low.due_at <= low.window_end and low.cleared_at > low.due_at
    and low.replaced_at > low.due_at
