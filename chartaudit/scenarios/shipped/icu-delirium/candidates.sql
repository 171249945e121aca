select distinct
    stays.subject_id,
    stays.hadm_id,
    stays.stay_id
from {{ ref('stg_icustays') }} as stays
inner join {{ ref('stg_inputevents') }} as inputs on stays.stay_id = inputs.stay_id
where {{ has_itemid(criteria, 'sedative') }} and inputs.amount > 0 and stays.outtime > stays.intime
