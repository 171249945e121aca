select
    stay_id,
    count(*) as days,
    count(*) filter (missed) as missed_days,
    min(day_start) filter (missed) as missed_from,
    min(day_end) filter (missed) as missed_to,
    bool_and(unfinished is true) filter (missed) as only_unfinished,
    list(screen_ref order by day_start) filter (screen_ref is not null)[:30] as daily_refs,
    list(rass_ref order by day_start) filter (screen_ref is null and rass_ref is not null)[:30] as unscreened_refs
from screening_days
group by stay_id
