select subject_id, hadm_id, if(length(began) >= 10, began, null) as chartdate, code_system, code, label, left_out, place
from {{ ref('procedures') }}
where not in_icu
