select
    admission.*,
    naloxone.first_ref,
    naloxone.last_ref,
    [naloxone.refs, diagnoses.poisoning_refs] as confirmation_refs,
    diagnoses.poisoning_refs,
    diagnoses.addiction_refs,
    consulted.ref as order_ref,
    coalesce(admission.discharge_location, '') = 'AGAINST ADVICE' as against_advice,
    admission.departure - {{ hours(criteria, 'observation_hours') }} as observed_from,
    coalesce(naloxone.last_dose > observed_from and not against_advice, false) as left_early,
    (
        select count(*) > 0 from {{ ref('stg_vitalsign') }} as vitals
        where
            vitals.stay_id = admission.stay_id and vitals.resprate < {{ threshold(criteria, 'slow_rate') }}
            and vitals.charttime > admission.visit_start + {{ minutes(criteria, 'slow_minutes') }}
            and not exists (
                select 1 from {{ ref('stg_vitalsign') }} as earlier
                where
                    earlier.stay_id = vitals.stay_id and earlier.resprate >= {{ threshold(criteria, 'slow_rate') }}
                    and earlier.charttime < vitals.charttime
                    and earlier.charttime >= vitals.charttime - {{ minutes(criteria, 'slow_minutes') }}
            )
    ) as still_slow,
    case
        when admission.visit_ref is null or admission.ref is null then 'no_visit'
        when admission.died then 'died'
        when admission.summary_refs is null then 'no_summary'
        when diagnoses.anoxic_ref is not null then 'anoxic'
        when diagnoses.poisoning_refs is null then 'unconfirmed'
        when left_early then 'left_early'
        when measure_words.hadm_id is not null then 'measure'
        when consulted.ref is not null then 'only_ordered'
        else 'silent'
    end as finding
from admission
left join naloxone
    on
        admission.subject_id = naloxone.subject_id and admission.stay_id = naloxone.stay_id
        and admission.hadm_id = naloxone.hadm_id
left join diagnoses
    on
        admission.subject_id = diagnoses.subject_id and admission.stay_id = diagnoses.stay_id
        and admission.hadm_id = diagnoses.hadm_id
left join consulted on admission.hadm_id = consulted.hadm_id
left join measure_words on admission.hadm_id = measure_words.hadm_id
