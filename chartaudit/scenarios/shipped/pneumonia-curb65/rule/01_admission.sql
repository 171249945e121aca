select
    cases.subject_id,
    cases.hadm_id,
    -- An admission can be dated to the midnight before the patient came.
    coalesce(stay.emergency_arrival, stay.arrival) as arrival,
    stay.departure,
    stay.age,
    stay.patient_ref,
    stay.summary_refs,
    coalesce(stay.emergency_arrival, stay.arrival) + {{ hours(criteria, 'arrival_hours') }} as scored_until
from {{ ref('cases') }} as cases
left join {{ ref('admission_windows') }} as stay
    on cases.subject_id = stay.subject_id and cases.hadm_id = stay.hadm_id
