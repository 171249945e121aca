select subject_id, hadm_id, day as chartdate, code_system, code, min(label) as label, left_out, min(place) as place
from {{ ref('procedures') }}
where not in_icu
-- One billed code can map to several standard concepts, and is then several rows.
group by subject_id, hadm_id, day, code_system, code, left_out, if(code_system like 'icd%', null, procedures.place)
