select
    cases.subject_id,
    cases.hadm_id,
    stay.ref,
    stay.patient_ref,
    stay.arrival,
    stay.departure,
    stay.died,
    stay.earliest_year,
    (
        select min(stays.arrival) from {{ ref('admission_windows') }} as stays
        where stays.subject_id = cases.subject_id
    ) as first_arrival
from {{ ref('cases') }} as cases
left join {{ ref('admission_windows') }} as stay
    on cases.subject_id = stay.subject_id and cases.hadm_id = stay.hadm_id
