select distinct
    stays.subject_id,
    stays.hadm_id
from {{ ref('stg_edstays') }} as stays
inner join {{ ref('stg_triage') }} as triage on stays.stay_id = triage.stay_id
where stays.hadm_id is not null and {{ matches(criteria, 'chest_pain', 'triage.chiefcomplaint') }}
