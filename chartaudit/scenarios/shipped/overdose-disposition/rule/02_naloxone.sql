with drugs as (
    select subject_id, ref, name as drug, charttime as began, charttime as ended from {{ ref('stg_pyxis') }}
    union all
    select subject_id, ref, drug, given_at as began, ended_at as ended from {{ ref('administrations') }}
    union all
    -- An order is no dose, so it has no end. It is still more than a triage complaint.
    select subject_id, ref, drug, starttime as began, null as ended from {{ ref('stg_prescriptions') }}
)

select
    admission.subject_id,
    admission.stay_id,
    admission.hadm_id,
    max(drugs.ended) as last_dose,
    arg_min(drugs.ref, (drugs.began, drugs.ref)) filter (drugs.ended is not null) as first_ref,
    arg_max(drugs.ref, (drugs.ended, drugs.ref)) filter (drugs.ended is not null) as last_ref,
    list(drugs.ref) as refs
from admission
inner join drugs on admission.subject_id = drugs.subject_id and drugs.began between admission.arrival and admission.departure
where {{ matches(criteria, 'naloxone', 'drugs.drug') }} and not {{ matches(criteria, 'combination', 'drugs.drug') }}
group by admission.subject_id, admission.stay_id, admission.hadm_id
