select
    cases.subject_id,
    cases.stay_id,
    cases.hadm_id,
    visits.ref as visit_ref,
    visits.intime as visit_start,
    visits.outtime as visit_end,
    stay.ref,
    stay.arrival,
    stay.departure,
    stay.died,
    stay.discharge_location,
    stay.summary_refs
from {{ ref('cases') }} as cases
left join {{ ref('admission_windows') }} as stay
    on cases.subject_id = stay.subject_id and cases.hadm_id = stay.hadm_id
left join {{ ref('stg_edstays') }} as visits
    on cases.subject_id = visits.subject_id and cases.stay_id = visits.stay_id and cases.hadm_id = visits.hadm_id
