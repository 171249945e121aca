with cases as (select * from {{ ref('cases') }}),

admission as (
    select
        cases.subject_id,
        cases.stay_id,
        cases.hadm_id,
        visits.ref as visit_ref,
        stay.ref,
        stay.arrival,
        stay.departure,
        stay.died,
        stay.discharge_location,
        stay.summary_refs
    from cases
    left join {{ ref('admission_windows') }} as stay
        on cases.subject_id = stay.subject_id and cases.hadm_id = stay.hadm_id
    left join {{ ref('stg_edstays') }} as visits
        on cases.subject_id = visits.subject_id and cases.stay_id = visits.stay_id and cases.hadm_id = visits.hadm_id
),

drugs as (
    select subject_id, ref, name as drug, charttime as began, charttime as ended from {{ ref('stg_pyxis') }}
    union all
    select subject_id, ref, drug, given_at as began, ended_at as ended from {{ ref('administrations') }}
    union all
    -- An order is no dose, so it has no end. It is still more than a triage complaint.
    select subject_id, ref, drug, starttime as began, null as ended from {{ ref('stg_prescriptions') }}
),

naloxone as (
    select
        admission.subject_id,
        admission.stay_id,
        admission.hadm_id,
        max(drugs.ended) as last_dose,
        arg_min(drugs.ref, (drugs.began, drugs.ref)) filter (drugs.ended is not null) as first_ref,
        arg_max(drugs.ref, (drugs.ended, drugs.ref)) filter (drugs.ended is not null) as last_ref,
        string_agg(drugs.ref, ' ' order by drugs.ref) as refs
    from admission
    inner join drugs on admission.subject_id = drugs.subject_id and drugs.began between admission.arrival and admission.departure
    where {{ matches(criteria, 'naloxone', 'drugs.drug') }} and not {{ matches(criteria, 'combination', 'drugs.drug') }}
    group by admission.subject_id, admission.stay_id, admission.hadm_id
),

codes as (
    select subject_id, hadm_id, null as stay_id, ref, icd_version, icd_code from {{ ref('stg_diagnoses_icd') }}
    union all
    select subject_id, null as hadm_id, stay_id, ref, icd_version, icd_code from {{ ref('stg_diagnosis') }}
),

own_codes as (
    select
        admission.subject_id,
        admission.stay_id,
        admission.hadm_id,
        codes.ref,
        codes.hadm_id = admission.hadm_id or codes.stay_id = admission.stay_id as this_stay,
        {{ has_code(criteria, 'poisoning', 'codes') }} as is_poisoning,
        {{ has_code(criteria, 'anoxic', 'codes') }} as is_anoxic,
        {{ has_code(criteria, 'addiction', 'codes') }} as is_addiction
    from admission
    inner join codes on admission.subject_id = codes.subject_id
),

coded as (
    select
        subject_id,
        stay_id,
        hadm_id,
        string_agg(ref, ' ' order by ref) filter (this_stay and is_poisoning) as poisoning_refs,
        min(ref) filter (this_stay and is_anoxic) as anoxic_ref,
        string_agg(ref, ' ' order by ref) filter (is_addiction) as addiction_refs
    from own_codes
    group by subject_id, stay_id, hadm_id
),

consulted as (
    select hadm_id, min(ref) as ref
    from {{ ref('stg_poe') }}
    where transaction_type is distinct from 'D/C' and {{ matches(criteria, 'consultation', 'order_subtype') }}
    group by hadm_id
),

worded as (
    select distinct notes.hadm_id
    from {{ ref('stg_discharge') }} as notes
    inner join admission on notes.hadm_id = admission.hadm_id
    where {{ matches(criteria, 'measure', 'notes.text') }}
),

decided as (
    select
        admission.*,
        naloxone.first_ref,
        naloxone.last_ref,
        concat_ws(' ', naloxone.refs, coded.poisoning_refs) as confirmation_refs,
        coded.poisoning_refs,
        coded.addiction_refs,
        consulted.ref as order_ref,
        case
            when admission.visit_ref is null or admission.ref is null then 'no_visit'
            when admission.died then 'died'
            when admission.summary_refs is null then 'no_summary'
            when coded.anoxic_ref is not null then 'anoxic'
            when coded.poisoning_refs is null then 'unconfirmed'
            when
                admission.departure < naloxone.last_dose + {{ hours(criteria, 'observation_hours') }}
                and coalesce(admission.discharge_location, '') != 'AGAINST ADVICE'
                then 'left_early'
            when worded.hadm_id is not null then 'measure'
            when consulted.ref is not null then 'only_ordered'
            else 'silent'
        end as finding
    from admission
    left join naloxone
        on
            admission.subject_id = naloxone.subject_id and admission.stay_id = naloxone.stay_id
            and admission.hadm_id = naloxone.hadm_id
    left join coded
        on admission.subject_id = coded.subject_id and admission.stay_id = coded.stay_id and admission.hadm_id = coded.hadm_id
    left join consulted on admission.hadm_id = consulted.hadm_id
    left join worded on admission.hadm_id = worded.hadm_id
)

select
    subject_id,
    stay_id,
    hadm_id,
    case
        when finding = 'measure' then 'yes'
        when finding in ('left_early', 'silent') then 'no'
        else 'lack_of_data'
    end as verdict,
    case finding
        when 'no_visit' then 'No such emergency visit led to this admission.'
        when 'died' then 'The patient died in this admission.'
        when 'no_summary' then 'The admission has no discharge summary.'
        when 'anoxic' then 'Anoxic brain injury is coded.'
        when 'unconfirmed' then 'No opioid poisoning is coded.'
        when 'left_early' then 'The patient was discharged soon after the last naloxone.'
        when 'measure' then 'The summary has words that suggest a preventive measure.'
        when 'only_ordered' then 'A consultation was ordered, and no keyword in the summary shows a measure.'
        else 'No keyword in the summary suggests a preventive measure.'
    end as reason,
    finding in ('no_visit', 'died', 'no_summary') as settled,
    {{ named_refs(
        overdose='poisoning_refs',
        acute_care="concat_ws(' ', first_ref, nullif(last_ref, first_ref))",
        measure='summary_refs',
        context="concat_ws(' ', ref, if(finding = 'only_ordered', order_ref, null))",
        absent="if(finding = 'no_summary', 'summary', null)"
    ) }} as evidence,
    {{ named_refs(summary='summary_refs', confirmation='confirmation_refs', addiction_codes='addiction_refs') }} as row_sets,
    arrival as audit_start,
    departure as audit_end
from decided
