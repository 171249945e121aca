with emergency as (
    select hadm_id, arg_min(intime, began) as intime, arg_max(outtime, began) as outtime
    from {{ ref('unit_stays') }}
    where kind = 'emergency'
    group by hadm_id
),

stays as (
    select
        stays.*,
        {% for element in ('admitted_from', 'discharged_to') %}
            coalesce(
                (
                    select min(words.word) from {{ ref('standard_words') }} as words
                    where
                        words.element = '{{ element }}' and words.code = stays.{{ element }}.code
                        and contains(stays.{{ element }}.system, words.system)
                ),
                stays.{{ element }}.label, stays.{{ element }}.code
            ) as {{ element }}_word,
        {% endfor %}
        patient.died,
        patient.language,
        patient.marital_status,
        patient.race,
        {{ clock('patient.died') }} as died_at
    from {{ ref('encounters') }} as stays
    left join {{ source('raw', 'patient') }} as patient on stays.patient = patient.id
    where stays.kind = 'admission'
)

select
    stays.patient as subject_id,
    stays.id as hadm_id,
    coalesce(stays.admitted, stays.started) as admittime,
    if(length(stays.ended) >= 10, stays.ended, null) as dischtime,
    case
        when stays.class = 'OBSENC' then 'EU OBSERVATION'
        when {{ lists('stays.priority', 'EL|elective') }} then 'ELECTIVE'
        when {{ lists('stays.priority', 'UR|urgent') }} then 'URGENT'
        when {{ lists('stays.priority', 'EM|emergency') }} or stays.class = 'EMER' then 'EW EMER.'
        when stays.priority is null and emergency.hadm_id is not null then 'EW EMER.'
        else concat_ws(', ', coalesce(stays.class_label, stays.class), stays.priority_label)
    end as admission_type,
    stays.admitted_from_word as admission_location,
    stays.discharged_to_word as discharge_location,
    cast(
        coalesce(
            upper(stays.discharged_to_word) = 'DIED'
            or (length(stays.died) > 10 and stays.died_at between stays.began and stays.finished)
            -- A date alone does not say that a patient who went home that day died in hospital.
            or (
                length(stays.died) = 10 and stays.discharged_to_word is null
                and stays.died_at between cast(stays.began as date) and stays.finished
            ),
            false
        ) as integer
    ) as hospital_expire_flag,
    if(hospital_expire_flag = 1 and length(stays.died) > 10, stays.died, null) as deathtime,
    emergency.intime as edregtime,
    emergency.outtime as edouttime,
    stays.language,
    stays.marital_status,
    stays.race,
    stays.place
from stays
left join emergency on stays.id = emergency.hadm_id
