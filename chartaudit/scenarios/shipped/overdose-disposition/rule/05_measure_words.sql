select distinct notes.hadm_id
from {{ ref('stg_discharge') }} as notes
inner join admission on notes.hadm_id = admission.hadm_id
where {{ matches(criteria, 'measure', 'notes.text') }}
