with low_glucose as (
    select *, started_at + {{ hours(criteria, 'dextrose_hours') }} as due_at
    from events
    where
        kind in ('glucose', 'fingerstick') and result < {{ threshold(criteria, 'glucose') }}
        and started_at >= intime and due_at <= window_end
)

select
    low.stay_id,
    'dextrose' as breach,
    low.due_at as breached_at,
    low.ref as result_ref,
    min(later.ref) filter (later.kind in ('infusion', 'bolus')) as dose_ref,
    true as seen
from low_glucose as low
inner join events as later
    on low.stay_id = later.stay_id and low.started_at <= later.ended_at and low.due_at >= later.started_at
group by low.stay_id, low.due_at, low.ref
having
    count(*) filter (
        later.kind = 'dextrose'
        or (later.kind in ('glucose', 'fingerstick') and later.result >= {{ threshold(criteria, 'glucose') }})
    ) = 0
    and (
        bool_or(later.kind = 'bolus')
        or (
            bool_or(later.kind = 'infusion' and later.started_at <= low.started_at)
            and bool_or(later.kind = 'infusion' and later.ended_at > low.due_at)
        )
    )
