select
    subject_id,
    min(charttime) as first_at,
    arg_min(egfr, charttime) as first_egfr,
    arg_min(ref, charttime) as first_ref,
    max(charttime) filter (is_baseline) as latest_at,
    arg_max(egfr, charttime) filter (is_baseline) as latest_egfr,
    arg_max(ref, charttime) filter (is_baseline) as latest_ref,
    arg_max(fallen, charttime) filter (is_baseline) as latest_fallen,
    arg_max(slipped, charttime) filter (is_baseline) and arg_max(slipped, charttime) as slipped,
    arg_max_null(wasting_ref, charttime) filter (is_baseline) as wasting_ref,
    arg_max(egfr, charttime) as last_egfr,
    arg_max_null(if(is_baseline, null, ref), charttime) as outpatient_ref,
    arg_min(ref, charttime) filter (in_last_run) as turning_ref,
    arg_min(ref, charttime) filter (in_steep_run) as steep_ref,
    max(charttime) - min(charttime) filter (in_last_run) as fallen_for,
    max(charttime) - min(charttime) filter (in_steep_run) as steep_for
from falls
group by subject_id
