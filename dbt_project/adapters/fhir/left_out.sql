select
    'Encounter' as what,
    coalesce(left_out, 'since its status does not say that it took place') as reason,
    place,
    patient as subject_id,
    case when in_hospital then 'admissions' when in_emergency then 'edstays' when in_icu then 'icustays' end as home
from {{ ref('encounters') }}
where kind = 'void' or (kind = 'other' and coalesce(status, 'unknown') = 'unknown')

union all by name

select
    'Encounter.class' as what,
    'since its class does not say whether it was an admission' as reason,
    place,
    patient as subject_id,
    'admissions' as home
from {{ ref('encounters') }}
where kind = 'other' and has_other_class and coalesce(discharged_to.code, discharged_to.label) is not null and finished > began + interval 24 hour

union all by name

select 'Encounter.period.end' as what, 'since its date has no day' as reason, place, patient as subject_id, 'admissions' as home
from {{ ref('encounters') }}
where kind = 'admission' and length(ended) < 10

union all by name

select
    'Encounter.location' as what,
    'since its Location is not in the export' as reason,
    places.place,
    encounters.patient as subject_id,
    'icustays' as home
from {{ ref('encounter_locations') }} as places
inner join {{ ref('encounters') }} as encounters on places.encounter = encounters.id
where places.dangles and encounters.hadm_id is not null

union all by name

{{ lost_readings(ref('bedside'), 'Observation') }}

union all by name

select 'Patient.deceasedDateTime' as what, 'since its date has no day' as reason, place, id as subject_id, 'patients' as home
from {{ source('raw', 'patient') }}
where length(died) < 10

union all by name

select 'Patient.deceasedBoolean' as what, 'since it has no time' as reason, place, id as subject_id, 'patients' as home
from {{ source('raw', 'patient') }}
where is_dead and died is null

{% for what, rows in (
    ('MedicationDispense', source('raw', 'medication_dispense')), ('MedicationStatement', source('raw', 'medication_statement'))
) %}
    union all by name

    select '{{ what }}' as what, 'since it is of no emergency visit' as reason, own.place
    from {{ rows }} as own
    left join {{ ref('encounters') }} as encounters on own.encounter = encounters.id
    where encounters.kind is distinct from 'emergency'
{% endfor %}

{% for what, home, rows in (
    ('MedicationRequest', 'prescriptions', source('raw', 'medication_request')),
    ('MedicationAdministration', 'emar', source('raw', 'medication_administration'))
) %}
    union all by name

    select
        '{{ what }}.medicationReference' as what,
        'since its Medication is not in the export' as reason,
        own.place,
        own.patient as subject_id,
        -- The reference may name the drug itself.
        if(own.medication_label is null, '{{ home }}', null) as home
    from {{ rows }} as own
    left join {{ ref('medications') }} as medications on own.medication = medications.id
    where own.medication is not null and medications.id is null
{% endfor %}
