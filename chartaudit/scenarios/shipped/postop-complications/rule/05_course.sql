-- One row a case: its creatinine after the operation, against the baseline.
with compared as (
    select
        cr.*,
        cr.on_day <= {{ threshold(criteria, 'rise_day') }}
        or cr.result >= cr.recent_low + {{ threshold(criteria, 'rise') }} as abrupt,
        cr.result >= baseline.result * {{ threshold(criteria, 'ratio') }} as multiplied,
        cr.on_day between 1 and {{ threshold(criteria, 'injury_day') }}
        and (multiplied or (abrupt and cr.result >= baseline.result + {{ threshold(criteria, 'rise') }})) as injured,
        cr.on_day = 0
        or (cr.preoperative and (cr.charttime = baseline.charttime or cr.result = baseline.result)) as may_be_baseline
    from creatinine as cr
    left join baseline on cr.id = baseline.id
)

select
    id,
    list(ref) filter (may_be_baseline) as baseline_refs,
    list(ref) filter (preoperative) as before_refs,
    list(ref) filter (on_day >= 1) as after_refs,
    list(ref) filter (injured) as injury_refs,
    bool_or(on_day = 0 and not preoperative) as has_unplaced_result,
    arg_max(result, (coalesce(injured, false), result)) filter (on_day >= 1) as peak,
    arg_max(ref, (coalesce(injured, false), result, ref)) filter (on_day >= 1) as peak_ref
from compared
group by id
