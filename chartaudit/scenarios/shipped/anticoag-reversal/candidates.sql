{% set home_list = "regexp_extract(notes.text, '(?is)Medications on Admission:(.*?)(?:Discharge Medications:|$)', 1)" %}

with bleeds as (
    select distinct stay.subject_id, stay.hadm_id, stay.arrival, stay.admittime
    from {{ ref('admission_windows') }} as stay
    inner join {{ ref('stg_diagnoses_icd') }} as codes on stay.hadm_id = codes.hadm_id
    where
        stay.summary_refs is not null
        and ({{ has_code(criteria, 'intracranial', 'codes') }} or {{ has_code(criteria, 'gastrointestinal', 'codes') }})
),

anticoagulated as (
    select bleeds.subject_id, bleeds.hadm_id
    from bleeds
    inner join {{ ref('stg_prescriptions') }} as orders
        on bleeds.hadm_id = orders.hadm_id and orders.starttime <= bleeds.admittime + interval 1 day
    where {{ matches(criteria, 'anticoagulant', 'orders.drug') }}
    union
    select bleeds.subject_id, bleeds.hadm_id
    from bleeds
    inner join {{ ref('stg_medrecon') }} as home
        on bleeds.subject_id = home.subject_id and home.charttime between bleeds.arrival and bleeds.admittime + interval 1 day
    where {{ matches(criteria, 'anticoagulant', 'home.name') }}
    union
    select bleeds.subject_id, bleeds.hadm_id
    from bleeds
    inner join {{ ref('stg_discharge') }} as notes on bleeds.hadm_id = notes.hadm_id
    where {{ matches(criteria, 'anticoagulant', home_list) }}
)

select subject_id, hadm_id from anticoagulated
except
select subject_id, hadm_id from {{ ref('stg_prescriptions') }}
where {{ matches(criteria, 'thrombolytic', 'drug') }} and not {{ matches(criteria, 'line_clearance', 'drug') }}
