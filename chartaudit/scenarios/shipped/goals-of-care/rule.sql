with cases as (select * from {{ ref('cases') }}),

admission as (
    select cases.subject_id, cases.hadm_id, stay.ref, stay.arrival, stay.departure, stay.died, stay.summary_refs
    from cases
    left join {{ ref('admission_windows') }} as stay
        on cases.subject_id = stay.subject_id and cases.hadm_id = stay.hadm_id
),

wording as (
    select
        subject_id,
        hadm_id,
        bool_or({{ matches(criteria, 'talk', 'text') }}) as tells_of_talk,
        bool_or({{ matches(criteria, 'meeting', 'text') }}) as tells_of_meeting
    from {{ ref('stg_discharge') }}
    group by subject_id, hadm_id
),

billed as (
    select
        codes.subject_id,
        codes.hadm_id,
        min(codes.ref) filter ({{ has_code(criteria, 'grave_diagnosis', 'codes') }}) as diagnosis_ref,
        string_agg(codes.ref, ' ' order by codes.ref) filter (
            {{ has_code(criteria, 'palliative_code', 'codes') }}
        ) as palliative_refs,
        string_agg(codes.ref, ' ' order by codes.ref) filter (
            {{ has_code(criteria, 'status_code', 'codes') }}
        ) as status_refs
    from {{ ref('stg_diagnoses_icd') }} as codes
    where
        {{ has_code(criteria, 'grave_diagnosis', 'codes') }}
        or {{ has_code(criteria, 'palliative_code', 'codes') }}
        or {{ has_code(criteria, 'status_code', 'codes') }}
    group by codes.subject_id, codes.hadm_id
),

statuses as (
    select subject_id, hadm_id, string_agg(ref, ' ' order by ref) as refs
    from {{ ref('code_statuses') }}
    group by subject_id, hadm_id
),

consulted as (
    select subject_id, hadm_id, min(ref) as ref
    from {{ ref('stg_poe') }}
    where transaction_type is distinct from 'D/C' and {{ matches(criteria, 'palliative_order', 'order_subtype') }}
    group by subject_id, hadm_id
),

decided as (
    select
        admission.*,
        billed.diagnosis_ref,
        billed.palliative_refs,
        concat_ws(' ', statuses.refs, billed.status_refs) as status_refs,
        consulted.ref as order_ref,
        case
            when admission.summary_refs is null then 'no_summary'
            when wording.tells_of_talk then 'talk'
            when not admission.died and billed.diagnosis_ref is null then 'illness_unshown'
            when consulted.ref is not null then 'only_ordered'
            when wording.tells_of_meeting then 'meeting'
            else 'silent'
        end as finding
    from admission
    left join wording on admission.subject_id = wording.subject_id and admission.hadm_id = wording.hadm_id
    left join billed on admission.subject_id = billed.subject_id and admission.hadm_id = billed.hadm_id
    left join statuses on admission.subject_id = statuses.subject_id and admission.hadm_id = statuses.hadm_id
    left join consulted on admission.subject_id = consulted.subject_id and admission.hadm_id = consulted.hadm_id
)

select
    subject_id,
    hadm_id,
    case finding
        when 'talk' then 'yes'
        when 'silent' then 'no'
        when 'meeting' then 'ambiguous'
        else 'lack_of_data'
    end as verdict,
    case finding
        when 'no_summary' then 'The admission has no discharge summary.'
        when 'talk' then 'The summary has words that suggest a discussion.'
        when 'illness_unshown' then 'Neither a death nor a billing code suggests serious illness.'
        when 'only_ordered' then 'Palliative care was ordered, and no keyword in the summary shows a visit.'
        when 'meeting' then 'The summary mentions a family meeting, and no keyword gives its subject.'
        else 'No keyword in the summary suggests a discussion.'
    end as reason,
    finding = 'no_summary' as settled,
    {{ named_refs(
        illness="if(died, ref, diagnosis_ref)",
        discussion='summary_refs',
        context="case finding when 'only_ordered' then order_ref when 'no_summary' then if(died, null, ref) end",
        absent="if(finding = 'no_summary' and ref is not null, 'summary', null)"
    ) }} as evidence,
    {{ named_refs(summary='summary_refs', palliative_code='palliative_refs', status_entries='status_refs') }} as row_sets,
    arrival as audit_start,
    departure as audit_end
from decided
