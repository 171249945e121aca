-- The first draw that passes in the window, or else a late one that fails.
-- `passes` is null where a missing result could have decided it.
with judged as (
    select
        *,
        bicarbonate >= {{ threshold(criteria, 'resolved_bicarbonate') }} as buffered,
        gap <= {{ threshold(criteria, 'gap') }} as closed,
        ph > {{ threshold(criteria, 'ph') }} as neutral,
        coalesce(
            ketones < {{ threshold(criteria, 'cleared_ketones') }}
            and (ph >= {{ threshold(criteria, 'ph') }} or bicarbonate >= {{ threshold(criteria, 'acidotic_bicarbonate') }}),
            false
        ) as cleared,
        cleared or (
            glucose < {{ threshold(criteria, 'glucose') }}
            and ((buffered and closed) or (buffered and neutral) or (closed and neutral))
        ) as passes,
        bool_or(cleared) over (partition by stay_id) as ever_cleared
    from draws
)

select * exclude (intime, in_window), date_diff('minute', intime, started_at) / 60 as hours_in
from judged
where (passes and in_window) or (not passes and started_at >= intime + {{ hours(criteria, 'late_from_hours') }})
qualify row_number() over (
    partition by stay_id order by passes desc, in_window desc, if(in_window and not passes, -hours_in, hours_in) asc
) = 1
