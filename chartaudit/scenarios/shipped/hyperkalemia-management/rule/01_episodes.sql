select
    cases.*,
    row_number() over (order by cases.subject_id, cases.hadm_id, cases.k_anchor_time) as episode,
    cases.k_anchor_time - {{ hours(criteria, 'lead_hours') }} as window_start,
    cases.k_anchor_time + {{ hours(criteria, 'window_hours') }} as window_end,
    cases.k_anchor_time + {{ hours(criteria, 'response_hours') }} as response_end,
    cases.k_anchor_time + {{ hours(criteria, 'escalation_hours') }} as escalation_end,
    cases.k_anchor_time between stay.arrival and stay.departure as in_admission,
    least(stay.departure, stay.deathtime) as left_at,
    stay.summary_refs,
    coalesce(emar.first_entry <= window_end and emar.last_entry >= cases.k_anchor_time, false) as has_emar
from {{ ref('cases') }} as cases
left join {{ ref('admission_windows') }} as stay on cases.subject_id = stay.subject_id and cases.hadm_id = stay.hadm_id
left join {{ ref('emar_coverage') }} as emar on cases.hadm_id = emar.hadm_id
