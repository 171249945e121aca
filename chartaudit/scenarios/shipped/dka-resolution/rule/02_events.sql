select
    events.*,
    stays.intime,
    stays.window_end,
    events.ended_at >= stays.intime and events.started_at <= stays.window_end as in_window,
    events.started_at <= stays.intime + {{ hours(criteria, 'after_hours') }} as at_outset,
    case events.kind
        when 'bicarbonate' then events.result < {{ threshold(criteria, 'acidotic_bicarbonate') }}
        when 'ph' then events.result < {{ threshold(criteria, 'ph') }}
    end as acidotic,
    case events.kind
        when 'anion_gap' then events.result > {{ threshold(criteria, 'gap') }}
        when 'ketones' then events.result >= {{ threshold(criteria, 'ketosis') }}
    end as ketotic
from {{ ref('events') }} as events
inner join stays on events.stay_id = stays.known_stay
