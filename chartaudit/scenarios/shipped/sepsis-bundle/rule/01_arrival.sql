-- The bundle's clock starts with the admission's first emergency visit.
select
    cases.subject_id,
    cases.hadm_id,
    stay.ref as admission_ref,
    stay.summary_refs,
    least(stay.departure, stay.deathtime) as departure,
    {{ matches(criteria, 'transferred', 'stay.admission_location') }} as transferred,
    visits.ref as visit_ref,
    visits.intime as time_zero,
    visits.outtime as left_emergency,
    visits.intime + {{ hours(criteria, 'early_hours') }} as early_end,
    visits.intime + {{ hours(criteria, 'later_hours') }} as later_end
from {{ ref('cases') }} as cases
left join {{ ref('admission_windows') }} as stay
    on cases.subject_id = stay.subject_id and cases.hadm_id = stay.hadm_id
left join {{ ref('stg_edstays') }} as visits
    on cases.subject_id = visits.subject_id and cases.hadm_id = visits.hadm_id
qualify row_number() over (partition by cases.subject_id, cases.hadm_id order by visits.intime, visits.ref) = 1
