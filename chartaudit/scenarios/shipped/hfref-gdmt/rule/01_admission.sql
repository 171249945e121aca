select cases.subject_id, cases.hadm_id, stay.ref, stay.arrival, stay.departure, stay.died, stay.earliest_year
from {{ ref('cases') }} as cases
left join {{ ref('admission_windows') }} as stay
    on cases.subject_id = stay.subject_id and cases.hadm_id = stay.hadm_id
