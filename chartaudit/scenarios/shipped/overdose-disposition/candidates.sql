with drugs as (
    select subject_id, name as drug, charttime as given_at from {{ ref('stg_pyxis') }}
    union all
    select subject_id, drug, given_at from {{ ref('administrations') }}
),

reversed as (
    select distinct visits.stay_id
    from {{ ref('stg_edstays') }} as visits
    inner join drugs on visits.subject_id = drugs.subject_id and drugs.given_at between visits.intime and visits.outtime
    where {{ matches(criteria, 'naloxone', 'drugs.drug') }} and not {{ matches(criteria, 'combination', 'drugs.drug') }}
),

poisoned as (
    select distinct codes.hadm_id
    from {{ ref('stg_diagnoses_icd') }} as codes
    where {{ has_code(criteria, 'poisoning', 'codes') }}
)

-- An admission can follow several visits, and is asked about once.
select
    visits.subject_id,
    visits.stay_id,
    visits.hadm_id
from {{ ref('stg_edstays') }} as visits
inner join {{ ref('admission_windows') }} as stay on visits.subject_id = stay.subject_id and visits.hadm_id = stay.hadm_id
left join reversed on visits.stay_id = reversed.stay_id
left join poisoned on visits.hadm_id = poisoned.hadm_id
where not stay.died and stay.summary_refs is not null and (reversed.stay_id is not null or poisoned.hadm_id is not null)
qualify row_number() over (partition by visits.hadm_id order by reversed.stay_id is null, visits.intime, visits.stay_id) = 1
