select
    cases.*, stay.ref, stay.arrival, stay.deathtime, stay.summary_refs,
    -- A discharge after death can be dated at the midnight before it.
    greatest(stay.departure, stay.deathtime) as departure,
    stay.deathtime - {{ hours(criteria, 'window_hours') }} as window_start,
    (
        select list(ever.ref) from {{ ref('code_statuses') }} as ever
        where ever.subject_id = cases.subject_id
    ) as status_refs
from {{ ref('cases') }} as cases
left join {{ ref('admission_windows') }} as stay on cases.subject_id = stay.subject_id and cases.hadm_id = stay.hadm_id
