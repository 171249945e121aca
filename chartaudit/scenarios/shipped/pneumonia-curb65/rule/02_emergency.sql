select
    visits.hadm_id,
    min(codes.ref) filter ({{ has_code(criteria, 'pneumonia', 'codes') }}) as pneumonia_ref,
    bool_or(not {{ has_code(criteria, 'pneumonia', 'codes') }}) as has_other_illness,
    min(triage.ref) filter ({{ matches(criteria, 'confusion', 'triage.chiefcomplaint') }}) as complaint_ref
from {{ ref('stg_edstays') }} as visits
inner join {{ ref('cases') }} as cases on visits.subject_id = cases.subject_id and visits.hadm_id = cases.hadm_id
left join {{ ref('stg_diagnosis') }} as codes on visits.stay_id = codes.stay_id
left join {{ ref('stg_triage') }} as triage on visits.stay_id = triage.stay_id
group by visits.hadm_id
