select
    cases.*,
    stay.arrival,
    stay.admittime,
    stay.departure,
    stay.summary_refs,
    concat_ws(' ', cases.subject_id, cases.hadm_id, cases.procedure_time) as id,
    date_trunc('day', cases.procedure_time) as day_0,
    day_0 + {{ days(criteria, 'last_day') }} + interval 1 day as period_end
from {{ ref('cases') }} as cases
left join {{ ref('admission_windows') }} as stay
    on cases.subject_id = stay.subject_id and cases.hadm_id = stay.hadm_id
