select
    cases.*,
    stays.ref as arrival_ref,
    stays.intime as arrival,
    least(stays.intime + {{ hours(criteria, 'acute_hours') }}, admission.departure) as acute_end,
    admission.departure,
    admission.summary_refs
from {{ ref('cases') }} as cases
left join {{ ref('stg_edstays') }} as stays on cases.subject_id = stays.subject_id and cases.stay_id = stays.stay_id
left join {{ ref('admission_windows') }} as admission
    on cases.subject_id = admission.subject_id and cases.hadm_id = admission.hadm_id
