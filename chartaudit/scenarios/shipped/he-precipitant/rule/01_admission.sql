select
    cases.subject_id,
    cases.hadm_id,
    stay.ref as admission_ref,
    stay.arrival,
    stay.summary_refs,
    least(stay.arrival + {{ hours(criteria, 'window_hours') }}, stay.departure) as window_end
from {{ ref('cases') }} as cases
left join {{ ref('admission_windows') }} as stay
    on cases.subject_id = stay.subject_id and cases.hadm_id = stay.hadm_id
