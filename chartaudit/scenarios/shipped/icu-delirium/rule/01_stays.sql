select icu.subject_id, icu.hadm_id, icu.stay_id, icu.intime, icu.outtime
from {{ ref('stg_icustays') }} as icu
inner join {{ ref('cases') }} as cases
    on icu.subject_id = cases.subject_id and icu.hadm_id = cases.hadm_id and icu.stay_id = cases.stay_id
where icu.outtime > icu.intime
