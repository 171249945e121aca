-- Each bicarbonate after the first sign of acidosis, with the results that are read beside it.
select
    draw.stay_id,
    draw.started_at,
    draw.intime,
    draw.in_window,
    min(near.result) filter (near.kind = 'glucose') as glucose,
    max(near.result) filter (near.kind = 'bicarbonate') as bicarbonate,
    min(near.result) filter (near.kind = 'anion_gap') as gap,
    max(near.result) filter (near.kind = 'ph') as ph,
    min(near.result) filter (near.kind = 'ketones') as ketones,
    list(near.refs) as draw_refs
from events as draw
inner join course on draw.stay_id = course.stay_id and draw.started_at > course.acidotic_at
inner join events as near on draw.stay_id = near.stay_id and (near.in_window or not draw.in_window)
where
    draw.kind = 'bicarbonate' and draw.started_at >= draw.intime
    and (
        (near.kind in ('glucose', 'bicarbonate', 'anion_gap') and near.started_at = draw.started_at)
        or (
            near.kind in ('ph', 'ketones')
            and near.started_at between draw.started_at - {{ hours(criteria, 'near_hours') }}
            and draw.started_at + {{ hours(criteria, 'near_hours') }}
        )
    )
group by draw.stay_id, draw.started_at, draw.intime, draw.in_window
