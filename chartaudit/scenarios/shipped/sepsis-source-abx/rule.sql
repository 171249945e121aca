with cases as (select * from {{ ref('cases') }}),

admission as (
    select cases.subject_id, cases.hadm_id, stay.ref, stay.arrival, stay.departure, stay.summary_refs
    from cases
    left join {{ ref('admission_windows') }} as stay
        on cases.subject_id = stay.subject_id and cases.hadm_id = stay.hadm_id
),

-- From the start of the day of arrival, since some cultures have only a date.
results as (
    select
        admission.subject_id,
        admission.hadm_id,
        micro.ref,
        micro.spec_type_desc as specimen,
        micro.org_name,
        micro.ab_name,
        micro.interpretation,
        micro.storetime,
        cultures.drawn_at,
        cultures.grew and micro.org_name is not null and not {{ matches(criteria, 'screen', 'specimen') }} as grew
    from admission
    inner join {{ ref('stg_microbiologyevents') }} as micro on admission.subject_id = micro.subject_id
    inner join {{ ref('cultures') }} as cultures
        on micro.subject_id = cultures.subject_id and micro.micro_specimen_id = cultures.micro_specimen_id
    where
        micro.hadm_id = admission.hadm_id
        or cultures.drawn_at between date_trunc('day', admission.arrival) and admission.departure
),

cultured as (
    select
        subject_id,
        hadm_id,
        count(distinct org_name) filter (grew) as organisms,
        arg_min(ref, (not grew, drawn_at, ref)) as first_ref,
        string_agg(ref, ' ' order by ref) as refs,
        string_agg(ref, ' ' order by ref) filter (not {{ matches(criteria, 'routine_specimen', 'specimen') }}) as sampled_refs
    from results
    group by subject_id, hadm_id
),

reports as (
    select
        admission.subject_id,
        admission.hadm_id,
        notes.ref,
        notes.charttime,
        {{ matches(criteria, 'intervention', 'exams.exam') }} as intervention,
        -- The indication names what was feared, so only what follows it is read.
        {% set findings %}
            regexp_replace(
                regexp_replace(notes.text, '(?is)^.*?(FINDINGS|IMPRESSION):', ''),
                '(?i){{ listed(criteria, 'denial', 'pattern') }}', '', 'g'
            )
        {% endset %}
        {{ matches(criteria, 'focus', findings | trim) }} as focus
    from admission
    inner join {{ ref('stg_radiology') }} as notes on admission.subject_id = notes.subject_id
    left join {{ ref('imaging_reports') }} as exams on notes.note_id = exams.note_id
    where
        notes.hadm_id = admission.hadm_id
        or notes.charttime between date_trunc('day', admission.arrival) and admission.departure
),

imaged as (
    select
        subject_id,
        hadm_id,
        arg_min(ref, (charttime, ref)) filter (focus) as focus_ref,
        min(ref) as first_ref,
        string_agg(ref, ' ' order by ref) as refs,
        string_agg(ref, ' ' order by ref) filter (intervention or not focus) as control_refs
    from reports
    group by subject_id, hadm_id
),

procedures as (
    select billed.hadm_id, billed.ref, {{ has_code(criteria, 'drainage', 'billed') }} as drainage
    from {{ ref('stg_procedures_icd') }} as billed
    union all
    select hadm_id, ref, false as drainage from {{ ref('stg_procedureevents') }}
),

operated as (
    select hadm_id, bool_or(drainage) as drained, string_agg(ref, ' ' order by ref) as refs
    from procedures
    where hadm_id in (select admission.hadm_id from admission)
    group by hadm_id
),

requested as (
    select hadm_id, string_agg(ref, ' ' order by ref) as refs
    from {{ ref('stg_poe') }}
    where {{ matches(criteria, 'control_order', 'order_subtype') }}
    group by hadm_id
),

doses as (
    select admission.subject_id, admission.hadm_id, records.ref, records.started_at, agents.panel_name
    from admission
    inner join {{ ref('antibiotic_records') }} as records on admission.subject_id = records.subject_id
    inner join {{ ref('antibiotics') }} as agents on records.agent = agents.agent
    where records.shown_by = 'given' and records.started_at between admission.arrival and admission.departure
),

treated as (
    select
        doses.subject_id,
        doses.hadm_id,
        arg_min(doses.ref, (doses.started_at, doses.ref)) as first_ref,
        bool_or(doses.started_at > results.storetime + {{ hours(criteria, 'adjust_hours') }}) as inactive_drug_ran_on
    from doses
    left join results
        on
            doses.subject_id = results.subject_id and doses.hadm_id = results.hadm_id
            and doses.panel_name = results.ab_name and results.interpretation = 'R'
    group by doses.subject_id, doses.hadm_id
),

decided as (
    select
        admission.*,
        cultured.organisms,
        coalesce(cultured.first_ref, imaged.first_ref) as work_up_ref,
        imaged.focus_ref,
        treated.first_ref as dose_ref,
        requested.refs as order_refs,
        concat_ws(' ', cultured.refs, imaged.refs) as work_up_refs,
        concat_ws(' ', operated.refs, cultured.sampled_refs, imaged.control_refs) as control_refs,
        case
            when admission.summary_refs is null then 'no_summary'
            when imaged.focus_ref is not null and operated.drained is not true
                then if(requested.refs is null, 'undrained', 'only_ordered')
            when treated.inactive_drug_ran_on then 'resistant'
            when cultured.organisms > 1 then 'several'
            else 'nothing_amiss'
        end as finding
    from admission
    left join cultured on admission.subject_id = cultured.subject_id and admission.hadm_id = cultured.hadm_id
    left join imaged on admission.subject_id = imaged.subject_id and admission.hadm_id = imaged.hadm_id
    left join treated on admission.subject_id = treated.subject_id and admission.hadm_id = treated.hadm_id
    left join operated on admission.hadm_id = operated.hadm_id
    left join requested on admission.hadm_id = requested.hadm_id
)

select
    subject_id,
    hadm_id,
    case
        when finding = 'nothing_amiss' then 'yes'
        when finding in ('undrained', 'resistant') then 'no'
        when finding = 'several' then 'ambiguous'
        else 'lack_of_data'
    end as verdict,
    case finding
        when 'no_summary' then 'The admission has no discharge summary.'
        when 'undrained' then 'A report seems to show a focus, and no drainage was ordered or billed.'
        when 'only_ordered' then 'A report seems to show a focus, and drainage was ordered but not billed.'
        when 'resistant' then 'A drug continued after an organism was reported resistant to it.'
        when 'several' then format('Cultures grew {} organisms, which may have different sources.', organisms)
        else 'The tables show no missed step.'
    end as reason,
    finding = 'no_summary' as settled,
    -- Only the summary can say which culture, report or procedure concerns the source.
    {{ named_refs(
        antibiotic='dose_ref',
        source_control='if(order_refs is not null, summary_refs, null)',
        context="concat_ws(' ', work_up_ref, focus_ref, if(summary_refs is null, ref, null))"
    ) }} as evidence,
    {{ named_refs(work_up='work_up_refs', control_orders='order_refs', control_records='control_refs') }} as row_sets,
    arrival as audit_start,
    departure as audit_end
from decided
