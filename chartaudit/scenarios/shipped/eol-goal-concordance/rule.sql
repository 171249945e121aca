with cases as (select * from {{ ref('cases') }}),

admission as (
    select
        cases.subject_id,
        cases.hadm_id,
        stay.ref,
        stay.arrival,
        -- A discharge after death can be dated at the midnight before it.
        greatest(stay.departure, stay.deathtime) as departure,
        stay.deathtime,
        stay.summary_refs,
        stay.deathtime - {{ hours(criteria, 'window_hours') }} as window_start
    from cases
    left join {{ ref('admission_windows') }} as stay
        on cases.subject_id = stay.subject_id and cases.hadm_id = stay.hadm_id
),

-- A charted full code is often stale, so only an order undoes a comfort status.
statuses as (
    select
        entries.*,
        max(entries.recorded_at) filter (entries.recorded_in = 'poe' and not entries.is_limited)
            over (partition by entries.subject_id, entries.hadm_id) as full_code_at
    from {{ ref('code_statuses') }} as entries
    inner join admission on entries.subject_id = admission.subject_id and entries.hadm_id = admission.hadm_id
    where entries.recorded_at <= admission.deathtime
),

goals as (
    select
        subject_id,
        hadm_id,
        bool_or(comfort_only) as ever_comfort,
        min((recorded_at, ref)) filter (comfort_only and recorded_at >= coalesce(full_code_at, recorded_at)) as comfort,
        comfort[1] as comfort_at,
        comfort[2] as comfort_ref,
        arg_max(ref, (recorded_at, ref)) filter (is_limited) as limit_ref
    from statuses
    group by subject_id, hadm_id
),

all_statuses as (
    select subject_id, string_agg(ref, ' ' order by ref) as refs
    from {{ ref('code_statuses') }}
    group by subject_id
),

-- An infusion gets a new row at each change of rate, even downwards, so a row's start is no new treatment.
support as (
    select subject_id, hadm_id, ref, 'infusion' as kind, starttime as started_at, endtime as ended_at
    from {{ ref('stg_inputevents') }}
    where amount > 0 and {{ has_itemid(criteria, 'vasoactive') }}
    union all
    select
        subject_id,
        hadm_id,
        ref,
        if({{ has_itemid(criteria, 'intubation') }}, 'intubation', 'ventilation') as kind,
        starttime as started_at,
        endtime as ended_at
    from {{ ref('stg_procedureevents') }}
    where {{ has_itemid(criteria, 'intubation') }} or {{ has_itemid(criteria, 'ventilation') }}
    union all
    select subject_id, hadm_id, ref, 'dialysis' as kind, begun_at as started_at, ended_at
    from {{ ref('dialysis') }}
    where shown_by = 'charted'
),

-- Charting often runs on past the death.
in_window as (
    select support.* exclude (ended_at), least(support.ended_at, admission.deathtime) as ended_at
    from support
    inner join admission on support.subject_id = admission.subject_id and support.hadm_id = admission.hadm_id
    where support.started_at <= admission.deathtime and support.ended_at >= admission.window_start
),

against_comfort as (
    select in_window.subject_id, in_window.hadm_id, arg_max(in_window.ref, (in_window.ended_at, in_window.ref)) as ref
    from in_window
    inner join goals on in_window.subject_id = goals.subject_id and in_window.hadm_id = goals.hadm_id
    where
        in_window.ended_at > goals.comfort_at + {{ hours(criteria, 'grace_hours') }}
        or (in_window.kind != 'infusion' and in_window.started_at > goals.comfort_at)
    group by in_window.subject_id, in_window.hadm_id
),

intubations as (
    select
        in_window.subject_id,
        in_window.hadm_id,
        in_window.ref,
        arg_max(statuses.no_intubation, (statuses.recorded_at, statuses.ref)) as refused
    from in_window
    inner join statuses on in_window.subject_id = statuses.subject_id and in_window.hadm_id = statuses.hadm_id
    where in_window.kind = 'intubation' and in_window.started_at > statuses.recorded_at
    group by in_window.subject_id, in_window.hadm_id, in_window.ref
),

against_refusal as (
    select subject_id, hadm_id, min(ref) as ref
    from intubations
    where refused
    group by subject_id, hadm_id
),

icu as (
    select
        admission.subject_id,
        admission.hadm_id,
        bool_or(admission.deathtime <= coalesce(stays.outtime, admission.deathtime)) as died_there
    from admission
    inner join {{ ref('stg_icustays') }} as stays on admission.hadm_id = stays.hadm_id
    where stays.intime <= admission.deathtime and coalesce(stays.outtime, admission.deathtime) >= admission.window_start
    group by admission.subject_id, admission.hadm_id
),

worded as (
    select distinct notes.subject_id, notes.hadm_id
    from {{ ref('stg_discharge') }} as notes
    inner join admission on notes.subject_id = admission.subject_id and notes.hadm_id = admission.hadm_id
    where {{ matches(criteria, 'goal', 'notes.text') }}
),

decided as (
    select
        admission.*,
        coalesce(goals.comfort_ref, goals.limit_ref) as goal_ref,
        coalesce(against_comfort.ref, against_refusal.ref) as departure_ref,
        all_statuses.refs as status_refs,
        -- A death in the ICU can be dated a day after the stay's end, so the place of such a death is in doubt.
        coalesce(goals.ever_comfort and icu.hadm_id is not null, false) as may_need_no_summary,
        case
            when admission.deathtime is null then 'no_death'
            when admission.summary_refs is null and not coalesce(goals.ever_comfort and icu.died_there, false)
                then 'no_summary'
            when against_comfort.ref is not null then 'against_comfort'
            when against_refusal.ref is not null then 'against_refusal'
            when goals.limit_ref is null and worded.hadm_id is null then 'no_goal'
            else 'kept'
        end as finding
    from admission
    left join goals on admission.subject_id = goals.subject_id and admission.hadm_id = goals.hadm_id
    left join all_statuses on admission.subject_id = all_statuses.subject_id
    left join against_comfort on admission.subject_id = against_comfort.subject_id and admission.hadm_id = against_comfort.hadm_id
    left join against_refusal on admission.subject_id = against_refusal.subject_id and admission.hadm_id = against_refusal.hadm_id
    left join icu on admission.subject_id = icu.subject_id and admission.hadm_id = icu.hadm_id
    left join worded on admission.subject_id = worded.subject_id and admission.hadm_id = worded.hadm_id
)

select
    subject_id,
    hadm_id,
    case
        when finding = 'kept' then 'yes'
        when finding in ('against_comfort', 'against_refusal') then 'no'
        else 'lack_of_data'
    end as verdict,
    case finding
        when 'no_death' then 'The admission has no time of death.'
        when 'no_summary' then 'There is no summary, and this is not an ICU death with a charted comfort status.'
        when 'against_comfort' then 'Life support began or ran on after a comfort status was charted.'
        when 'against_refusal' then 'An intubation was charted under a status that refuses it.'
        when 'no_goal' then 'Neither a code status nor a keyword in the summary shows a goal.'
        else 'A goal seems to be recorded, and no charted treatment goes against a charted status.'
    end as reason,
    finding = 'no_death' or (finding = 'no_summary' and not may_need_no_summary) as settled,
    {{ named_refs(
        goal="concat_ws(' ', goal_ref, summary_refs)",
        treatment='departure_ref',
        context='ref',
        absent="if(finding = 'no_summary', 'summary', null)"
    ) }} as evidence,
    {{ named_refs(statuses='status_refs') }} as row_sets,
    arrival as audit_start,
    departure as audit_end
from decided
