select
    own.patient as subject_id,
    encounters.id as stay_id,
    own.timed as charttime,
    {{ drug_of('own') }},
    {{ unusable('own', ['preparation', 'cancelled', 'declined', 'on-hold'], 'own.timed') }} as left_out,
    own.place
from {{ source('raw', 'medication_dispense') }} as own
inner join {{ ref('encounters') }} as encounters on own.encounter = encounters.id
left join {{ ref('medications') }} as medications on own.medication = medications.id
where encounters.kind = 'emergency'
