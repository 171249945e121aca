select subject_id, hadm_id, stay_id, started as starttime, ended as endtime, code_system, code, label, left_out, place
from {{ ref('procedures') }}
where in_icu
