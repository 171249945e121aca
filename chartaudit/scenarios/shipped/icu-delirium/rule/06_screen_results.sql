select
    stay_id,
    bool_or(completed) as any_completed,
    bool_or(positive) as any_positive,
    coalesce(min(charttime) filter (positive), min(charttime) filter (disputed)) as positive_at,
    coalesce(arg_min(refs, charttime) filter (positive), arg_min(refs, charttime) filter (disputed)) as first_refs,
    arg_min(ref, charttime) as any_screen_ref,
    list(refs) as screen_refs,
    list(refs) filter (positive) as positive_refs
from screens
group by stay_id
