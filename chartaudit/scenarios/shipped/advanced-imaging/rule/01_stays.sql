select
    subject_id, hadm_id, ref, intime, outtime,
    row_number() over (partition by subject_id, hadm_id order by intime, ref) as place
from {{ ref('stg_icustays') }}
