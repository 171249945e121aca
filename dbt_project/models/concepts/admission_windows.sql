-- chartaudit/chart/admission_span.py defines arrival and departure, over these names.
with edstays as (
    select hadm_id, min(intime) as intime
    from {{ ref('stg_edstays') }}
    group by hadm_id
),

icustays as (
    select hadm_id, min(intime) as intime
    from {{ ref('stg_icustays') }}
    group by hadm_id
),

summaries as (
    select hadm_id, string_agg(ref, ' ' order by ref) as refs
    from {{ ref('stg_discharge') }}
    group by hadm_id
)

select
    admissions.subject_id,
    admissions.hadm_id,
    admissions.ref,
    {{ admission_arrival() }} as arrival,
    least(edstays.intime, admissions.edregtime) as emergency_arrival,
    admissions.admittime,
    admissions.dischtime,
    {{ admission_departure() }} as departure,
    admissions.deathtime,
    coalesce(
        admissions.hospital_expire_flag = 1 or admissions.deathtime is not null
        or admissions.discharge_location = 'DIED',
        false
    ) as died,
    admissions.admission_type,
    admissions.admission_location,
    admissions.discharge_location,
    patients.gender,
    patients.anchor_age + year(admissions.admittime) - patients.anchor_year as age,
    patients.anchor_age > 89 as age_is_capped,
    try_cast(left(patients.anchor_year_group, 4) as integer)
    + year(admissions.admittime) - patients.anchor_year as earliest_year,
    patients.ref as patient_ref,
    summaries.refs as summary_refs
from {{ ref('stg_admissions') }} as admissions
left join {{ ref('stg_patients') }} as patients on admissions.subject_id = patients.subject_id
left join edstays on admissions.hadm_id = edstays.hadm_id
left join icustays on admissions.hadm_id = icustays.hadm_id -- noqa: ST11
left join summaries on admissions.hadm_id = summaries.hadm_id
