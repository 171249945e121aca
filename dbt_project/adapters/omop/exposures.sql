select
    own.drug_exposure_id as id,
    own.person_id as subject_id,
    {{ admission('own') }} as hadm_id,
    {{ code_of('own', 'drug') }},
    {{ moment('own', 'drug_exposure_start') }} as started,
    {{ moment('own', 'drug_exposure_end') }} as ended,
    own.quantity,
    own.dose_unit_source_value as unit,
    coalesce(routes.word, own.route_source_value, route.name) as route,
    {{ says('own.stop_reason', 'not (given|administered)|refused|\\b(with)?held\\b') }} as withheld,
    -- Only the type tells an order from a dose that was given.
    types.kind,
    own.place
from {{ source('raw', 'drug_exposure') }} as own
{{ join_concepts(ref('concepts'), 'own', 'drug') }}
left join {{ ref('visits') }} as visits on own.visit_occurrence_id = visits.id
left join {{ ref('standard_concepts') }} as types on own.drug_type_concept_id = types.id and types.kind in ('dose', 'order')
left join {{ ref('standard_concepts') }} as routes on own.route_concept_id = routes.id and routes.kind = 'route'
left join {{ ref('concepts') }} as route on own.route_concept_id = route.id
