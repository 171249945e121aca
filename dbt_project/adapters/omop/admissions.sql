with emergency as (
    select hadm_id, arg_min(intime, began) as intime, arg_max(outtime, began) as outtime
    from {{ ref('unit_stays') }}
    where kind = 'emergency'
    group by hadm_id
)

select
    stays.person_id as subject_id,
    stays.id as hadm_id,
    stays.started as admittime,
    stays.ended as dischtime,
    if(
        stays.type in ('inpatient visit', 'emergency room and inpatient visit')
        and (stays.concept_id = '262' or emergency.hadm_id is not null),
        'EW EMER.', stays.type
    ) as admission_type,
    -- Concepts are coarser than the source's own words: a patient who went home may have the concept of home care.
    coalesce(if(came.id = '8870', came.word, null), stays.from_value, came.word) as admission_location,
    coalesce(if(went.word = 'DIED', went.word, null), stays.to_value, went.word) as discharge_location,
    cast(
        coalesce(
            went.word = 'DIED'
            or (discharge_location is null and deaths.died_at between cast(stays.began as date) and stays.finished),
            false
        ) as integer
    ) as hospital_expire_flag,
    if(hospital_expire_flag = 1 and deaths.died_at != cast(deaths.died_at as date), deaths.died, null) as deathtime,
    emergency.intime as edregtime,
    emergency.outtime as edouttime,
    coalesce(person.race_source_value, race.name) as race,
    stays.place
from {{ ref('visits') }} as stays
left join emergency on stays.id = emergency.hadm_id
left join {{ ref('deaths') }} as deaths on stays.person_id = deaths.person_id
left join {{ source('raw', 'person') }} as person on stays.person_id = person.person_id
left join {{ ref('concepts') }} as race on person.race_concept_id = race.id
left join {{ ref('standard_concepts') }} as came on stays.from_id = came.id and came.kind = 'admitted_from'
left join {{ ref('standard_concepts') }} as went on stays.to_id = went.id and went.kind = 'discharged_to'
where stays.kind = 'admission'
