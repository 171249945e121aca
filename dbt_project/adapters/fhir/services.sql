select patient as subject_id, hadm_id, started as transfertime, service as curr_service, place
from {{ ref('encounters') }}
where kind in ('admission', 'part') and service is not null
