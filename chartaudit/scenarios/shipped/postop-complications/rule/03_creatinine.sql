-- Only the emergency department places a result of day 0 before surgery: an outpatient can be admitted after it.
select
    operation.id,
    labs.ref,
    labs.charttime,
    labs.result,
    date_diff('day', operation.day_0, labs.charttime) as on_day,
    on_day between -{{ threshold(criteria, 'baseline_days') }} and -1
    or (on_day = 0 and labs.charttime >= operation.arrival and labs.charttime < operation.admittime) as preoperative,
    {{ hours(criteria, 'rise_hours') }} as rise_span,
    {{ days(criteria, 'steady_days') }} as steady_span,
    min(labs.result) over (in_order range rise_span preceding) as recent_low,
    min(labs.result) over (in_order range steady_span preceding) as week_low
from operation
inner join {{ ref('lab_results') }} as labs
    on operation.subject_id = labs.subject_id and operation.period_end > labs.charttime
where
    labs.analyte = 'creatinine' and labs.result > 0
    and labs.charttime >= operation.day_0 - {{ days(criteria, 'baseline_days') }} - {{ days(criteria, 'steady_days') }}
window in_order as (partition by operation.id order by labs.charttime)
