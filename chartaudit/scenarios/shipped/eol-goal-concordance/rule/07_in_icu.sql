select
    admission.subject_id,
    admission.hadm_id,
    bool_or(admission.deathtime <= coalesce(stays.outtime, admission.deathtime)) as died_there
from admission
inner join {{ ref('stg_icustays') }} as stays on admission.hadm_id = stays.hadm_id
where stays.intime <= admission.deathtime and coalesce(stays.outtime, admission.deathtime) >= admission.window_start
group by admission.subject_id, admission.hadm_id
