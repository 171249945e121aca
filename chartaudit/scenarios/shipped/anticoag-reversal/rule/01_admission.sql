select
    cases.subject_id,
    cases.hadm_id,
    stay.arrival,
    stay.departure,
    stay.arrival + {{ hours(criteria, 'first_hours') }} as first_day_end
from {{ ref('cases') }} as cases
left join {{ ref('admission_windows') }} as stay
    on cases.subject_id = stay.subject_id and cases.hadm_id = stay.hadm_id
