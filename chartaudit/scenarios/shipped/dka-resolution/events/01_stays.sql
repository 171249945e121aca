select distinct stays.subject_id, stays.stay_id, stays.intime
from {{ ref('stg_icustays') }} as stays
inner join {{ ref('cases') }} as cases on stays.stay_id = cases.stay_id
