select
    cases.*,
    stay.ref,
    stay.arrival,
    stay.departure,
    stay.died,
    stay.summary_refs,
    stay.departure - {{ hours(criteria, 'last_day_hours') }} as last_day_start,
    coalesce(visits.intime, stay.arrival) as visit_start,
    coalesce(visits.outtime, stay.departure) as visit_end,
    cases.hadm_id in (select covered.hadm_id from {{ ref('emar_coverage') }} as covered) as has_emar
from {{ ref('cases') }} as cases
left join {{ ref('admission_windows') }} as stay on cases.subject_id = stay.subject_id and cases.hadm_id = stay.hadm_id
left join {{ ref('stg_edstays') }} as visits on cases.stay_id = visits.stay_id and cases.hadm_id = visits.hadm_id
