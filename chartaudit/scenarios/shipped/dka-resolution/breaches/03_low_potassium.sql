select
    low.*,
    coalesce((
        select min(normal.started_at) from events as normal
        where
            normal.stay_id = low.stay_id and normal.kind = 'potassium' and normal.started_at >= low.started_at
            and normal.result >= {{ threshold(criteria, 'low_potassium') }}
    ), 'infinity') as cleared_at,
    coalesce((
        select min(dose.started_at) from events as dose
        where dose.stay_id = low.stay_id and dose.kind = 'replacement' and dose.ended_at >= low.started_at
    ), 'infinity') as replaced_at,
    low.result >= {{ threshold(criteria, 'borderline_potassium') }} as is_borderline,
    greatest(low.reported_at + {{ hours(criteria, 'hold_hours') }}, low.intime) as hold_from,
    low.started_at + {{ hours(criteria, 'replace_hours') }} as due_at
from events as low
where low.kind = 'potassium' and low.result < {{ threshold(criteria, 'low_potassium') }}
