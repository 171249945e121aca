select
    cases.subject_id,
    cases.hadm_id,
    stays.intime,
    stays.outtime,
    list(stays.ref) over all_stays as stay_refs,
    list(stays.ref) filter (stays.place > 1) over all_stays as later_refs,
    {{ minutes(criteria, 'margin_minutes') }} as margin,
    -- A stay can be registered as starting before the admission, or as ending after it.
    least(admission.arrival, stays.intime - margin) as arrival,
    greatest(admission.departure, stays.outtime + margin) as departure
from {{ ref('cases') }} as cases
left join {{ ref('admission_windows') }} as admission
    on cases.subject_id = admission.subject_id and cases.hadm_id = admission.hadm_id
left join stays on cases.subject_id = stays.subject_id and cases.hadm_id = stays.hadm_id
window all_stays as (partition by cases.subject_id, cases.hadm_id)
qualify coalesce(stays.place, 1) = 1
