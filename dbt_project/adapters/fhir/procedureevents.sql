select
    subject_id,
    hadm_id,
    stay_id,
    began as starttime,
    if(length(ended) >= 10, ended, began) as endtime,
    code_system,
    code,
    label,
    category,
    category as ordercategoryname,
    left_out,
    place
from {{ ref('procedures') }}
where in_icu
