select arrival.subject_id, arrival.hadm_id, list(visits.ref) as refs
from arrival
inner join {{ ref('stg_edstays') }} as visits
    on arrival.subject_id = visits.subject_id and arrival.visit_ref != visits.ref
where
    visits.hadm_id = arrival.hadm_id
    or (visits.intime <= arrival.time_zero and visits.outtime >= arrival.time_zero - {{ hours(criteria, 'return_hours') }})
group by arrival.subject_id, arrival.hadm_id
