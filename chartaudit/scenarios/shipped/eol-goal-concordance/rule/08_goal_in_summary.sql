select distinct notes.subject_id, notes.hadm_id
from {{ ref('stg_discharge') }} as notes
inner join admission on notes.subject_id = admission.subject_id and notes.hadm_id = admission.hadm_id
where {{ matches(criteria, 'goal', 'notes.text') }}
