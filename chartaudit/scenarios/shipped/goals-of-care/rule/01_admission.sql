select cases.*, stay.ref, stay.arrival, stay.departure, stay.died, stay.summary_refs
from {{ ref('cases') }} as cases
left join {{ ref('admission_windows') }} as stay on cases.subject_id = stay.subject_id and cases.hadm_id = stay.hadm_id
