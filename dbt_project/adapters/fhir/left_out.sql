select
    'Encounter' as what,
    coalesce(left_out, 'since its status does not say that it took place') as reason,
    place
from {{ ref('encounters') }}
where kind = 'void' or (kind = 'other' and coalesce(status, 'unknown') = 'unknown')

union all

select 'Encounter.location' as what, 'since its Location is not in the export' as reason, places.place
from {{ ref('encounter_locations') }} as places
inner join {{ ref('encounters') }} as encounters on places.encounter = encounters.id
where places.dangles and encounters.hadm_id is not null

union all

select 'Observation' as what, left_out as reason, place from {{ ref('bedside') }}
where left_out is not null

union all

select 'Patient.deceasedDateTime' as what, 'since its date has no day' as reason, place from {{ source('raw', 'patient') }}
where length(died) < 10

{% for what, rows in (
    ('MedicationDispense', source('raw', 'medication_dispense')), ('MedicationStatement', source('raw', 'medication_statement'))
) %}
    union all

    select '{{ what }}' as what, 'since it is of no emergency visit' as reason, own.place
    from {{ rows }} as own
    left join {{ ref('encounters') }} as encounters on own.encounter = encounters.id
    where encounters.kind is distinct from 'emergency'
{% endfor %}

{% for what, rows in (
    ('MedicationRequest', source('raw', 'medication_request')),
    ('MedicationAdministration', source('raw', 'medication_administration'))
) %}
    union all

    select '{{ what }}.medicationReference' as what, 'since its Medication is not in the export' as reason, own.place
    from {{ rows }} as own
    left join {{ ref('medications') }} as medications on own.medication = medications.id
    where own.medication is not null and medications.id is null
{% endfor %}
