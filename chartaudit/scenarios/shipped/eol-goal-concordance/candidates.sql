select subject_id, hadm_id
from {{ ref('admission_windows') }}
where deathtime is not null
