-- One row a case: the baseline, what came before it, and the window's peak.
select
    cr.subject_id,
    cr.hadm_id,
    any_value(baseline.result) as baseline,
    any_value(baseline.ref) as baseline_ref,
    any_value(baseline.charttime) as baseline_at,
    any_value(baseline.period) as baseline_period,
    max(cr.result) filter (cr.period = baseline.period and cr.charttime = baseline.charttime) as rival_baseline,
    min(cr.result) filter (cr.period = 'recent') as recent_low,
    arg_min(cr.ref, (cr.result, cr.ref)) filter (cr.period = 'recent') as recent_low_ref,
    arg_max({ 'result': cr.result, 'ref': cr.ref }, (cr.result, cr.ref)) filter (
        cr.period = 'recent' and cr.charttime < baseline.charttime
        and cr.charttime >= baseline.charttime - {{ hours(criteria, 'dip_hours') }}
    ) as lately,
    max(cr.result) filter (cr.period = 'window') as peak,
    count(distinct cr.charttime) filter (cr.period = 'window') as draws,
    list(cr.ref) filter (cr.period = 'window') as window_refs,
    list(cr.ref) filter (cr.period = baseline.period) as before_refs,
    list(cr.ref) filter (
        cr.period = baseline.period and (cr.charttime = baseline.charttime or cr.result = baseline.result)
    ) as baseline_refs
from creatinine as cr
left join baseline on cr.subject_id = baseline.subject_id and cr.hadm_id = baseline.hadm_id
group by cr.subject_id, cr.hadm_id
