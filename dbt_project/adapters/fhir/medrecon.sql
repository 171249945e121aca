select
    own.patient as subject_id,
    encounters.id as stay_id,
    if(length(own.timed) >= 10, own.timed, encounters.started) as charttime,
    {{ drug_of('own') }},
    {{ unusable('own', ['not-taken', 'intended', 'stopped', 'completed']) }} as left_out,
    own.place
from {{ source('raw', 'medication_statement') }} as own
inner join {{ ref('encounters') }} as encounters on own.encounter = encounters.id
left join {{ ref('medications') }} as medications on own.medication = medications.id
where encounters.kind = 'emergency'
