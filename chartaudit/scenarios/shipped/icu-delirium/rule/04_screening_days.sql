-- One row for each day of a stay, and whether it missed a screen that could have been done.
with days as (
    select
        stay_id,
        intime,
        unnest(generate_series(
            intime, greatest(intime, outtime - {{ hours(criteria, 'day_hours') }}), {{ hours(criteria, 'day_hours') }}
        )) as day_start,
        outtime
    from stays
),

entries as (
    select stay_id, charttime, ref, completed, barrier, not has_result and not completed as unfinished, true as tried
    from screens
    union all by name
    select stay_id, charttime, ref, valuenum as rass from charted
    where item = 'rass'
)

select
    days.stay_id,
    days.day_start,
    least(days.day_start + {{ hours(criteria, 'day_hours') }}, days.outtime) as day_end,
    arg_min(entries.ref, (entries.charttime, entries.ref)) filter (entries.completed) as screen_ref,
    arg_max(entries.ref, (entries.rass, entries.ref)) filter (entries.rass is not null) as rass_ref,
    bool_or(entries.unfinished) as unfinished,
    avg(cast(entries.rass <= {{ threshold(criteria, 'deep_sedation') }} as integer)) as share_deep,
    screen_ref is null
    and (
        bool_or(entries.barrier) or share_deep = 1
        or (share_deep > {{ threshold(criteria, 'deep_share') }} and bool_or(entries.tried))
    ) is not true as missed
from days
-- The first screen can be charted just before the stay is opened.
left join entries
    on
        days.stay_id = entries.stay_id
        and greatest(entries.charttime, days.intime) >= days.day_start
        and entries.charttime < days.day_start + {{ hours(criteria, 'day_hours') }}
group by days.stay_id, days.day_start, days.outtime
