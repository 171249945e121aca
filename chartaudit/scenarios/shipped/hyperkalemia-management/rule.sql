with cases as (select * from {{ ref('cases') }}),

icu as (
    select hadm_id, min(intime) as intime from {{ ref('stg_icustays') }}
    group by hadm_id
),

-- An ICU stay can open before its admission does.
episodes as (
    select
        cases.*,
        row_number() over (order by cases.subject_id, cases.hadm_id, cases.k_anchor_time) as episode,
        cases.k_anchor_time - {{ hours(criteria, 'lead_hours') }} as window_start,
        cases.k_anchor_time + {{ hours(criteria, 'window_hours') }} as window_end,
        cases.k_anchor_time + {{ hours(criteria, 'response_hours') }} as response_end,
        cases.k_anchor_time + {{ hours(criteria, 'escalation_hours') }} as escalation_end,
        cases.k_anchor_time between least(stay.arrival, icu.intime) and stay.departure as in_admission,
        least(stay.departure, stay.deathtime) as left_at,
        stay.summary_refs,
        coalesce(emar.first_entry <= window_end and emar.last_entry >= cases.k_anchor_time, false) as has_emar
    from cases
    left join {{ ref('admission_windows') }} as stay on cases.subject_id = stay.subject_id and cases.hadm_id = stay.hadm_id
    left join {{ ref('emar_coverage') }} as emar on cases.hadm_id = emar.hadm_id
    left join icu on cases.hadm_id = icu.hadm_id
),

potassium as (
    select
        episodes.episode,
        labs.ref,
        labs.hemolysis_ref,
        labs.charttime,
        if(labs.hemolysed, null, labs.result) as result,
        labs.charttime = episodes.k_anchor_time as is_anchor,
        not is_anchor and labs.charttime <= episodes.response_end and not labs.hemolysed and labs.result > 0 as is_repeat
    from episodes
    inner join {{ ref('lab_results') }} as labs on episodes.subject_id = labs.subject_id
    where
        labs.analyte = 'potassium' and episodes.in_admission
        and labs.charttime between episodes.k_anchor_time and episodes.k_anchor_time + interval 1 day
),

course as (
    select
        episode,
        max(result) filter (is_anchor) as anchor,
        min(result) filter (is_anchor) as rival_anchor,
        min(result) filter (is_repeat) as lowest,
        arg_min(result, (charttime, result)) filter (is_repeat) as first_repeat,
        min(charttime) filter (is_repeat) as repeated_at,
        min(charttime) filter (is_repeat and result < {{ threshold(criteria, 'mild') }}) as normal_at,
        string_agg(ref, ' ') filter (is_anchor) as anchor_refs,
        min(hemolysis_ref) filter (is_anchor) as hemolysis_ref,
        string_agg(ref, ' ') filter (is_repeat) as repeat_refs,
        string_agg(ref, ' ') filter (not is_anchor) as same_day_refs
    from potassium
    group by episode
),

surrounding as (
    select
        episodes.episode,
        labs.ref,
        labs.charttime,
        labs.result,
        course.anchor,
        labs.charttime < episodes.k_anchor_time as is_earlier,
        false
        {%- for grade in ['moderate', 'severe'] %}
            or (labs.result >= {{ threshold(criteria, grade) }} and course.anchor < {{ threshold(criteria, grade) }})
        {%- endfor %} as is_worse,
        min(labs.result) filter (not is_earlier) over (
            partition by episodes.episode order by labs.charttime range between unbounded preceding and interval 1 second preceding
        ) as trough,
        labs.charttime = max(labs.charttime) over (partition by episodes.episode) as is_last
    from episodes
    inner join course on episodes.episode = course.episode
    inner join {{ ref('lab_results') }} as labs on episodes.subject_id = labs.subject_id
    where
        labs.analyte = 'potassium' and not labs.hemolysed and labs.result > 0
        and labs.charttime between episodes.k_anchor_time - {{ hours(criteria, 'course_hours') }}
        and episodes.k_anchor_time + {{ hours(criteria, 'course_hours') }}
),

-- Results that the anchor's grade and its response do not tell of: a worse one, a rebound, or one that stays severe.
warnings as (
    select
        episode,
        max(result) filter (is_earlier) as earlier,
        arg_max(ref, (result, ref)) filter (is_earlier) as earlier_ref,
        max(result) filter (not is_earlier) as later,
        arg_max(ref, (result, ref)) filter (not is_earlier) as later_ref
    from surrounding
    where
        is_worse
        or (is_last and trough is not null and result >= {{ threshold(criteria, 'severe') }})
        or (
            result >= {{ threshold(criteria, 'moderate') }} and result > trough
            and (trough < {{ threshold(criteria, 'mild') }} or anchor - trough > {{ threshold(criteria, 'response_fall') }})
        )
    group by episode
),

records as (
    select subject_id, ref, given, kind, started_at, ended_at, amount, emar_id, linkorderid
    from {{ ref('drugs') }}
    union all by name
    select subject_id, ref, shown_by = 'charted' as given, 'dialysis' as kind, started_at, ended_at, begun_at
    from {{ ref('dialysis') }}
    union all by name
    -- A total shows that a session took place, but not when it began.
    select
        subject_id,
        ref,
        false as given,
        'dialysis' as kind,
        started_at - {{ hours(criteria, 'session_hours') }} as started_at,
        ended_at
    from {{ ref('dialysis') }} as totals
    where totals.ends_session and totals.begun_at = totals.started_at
),

nearby as (
    select episodes.episode, records.*
    from episodes
    inner join records on episodes.subject_id = records.subject_id
    where
        records.ended_at >= episodes.window_start - {{ hours(criteria, 'pairing_hours') }}
        and records.started_at <= episodes.escalation_end
),

pairings as (
    select
        dose.* exclude (begun_at),
        -- An infusion gets a new row at each change of rate.
        if(
            dose.linkorderid is null, coalesce(dose.begun_at, dose.started_at),
            min(dose.started_at) over (partition by dose.episode, dose.kind, dose.linkorderid)
        ) as begun_at,
        exists(
            select 1 from nearby as sugar
            where
                sugar.episode = dose.episode and sugar.given and sugar.kind = 'dextrose'
                and sugar.started_at <= dose.started_at + {{ hours(criteria, 'pairing_hours') }}
                and sugar.ended_at >= dose.started_at - {{ hours(criteria, 'pairing_hours') }}
        ) as paired
    from nearby as dose
),

treatments as (
    select
        dose.*,
        episodes.window_end >= dose.started_at as in_window,
        dose.kind in ('insulin_bolus', 'insulin_infusion', 'bicarbonate', 'albuterol', 'dialysis')
        or (dose.kind = 'other_insulin' and dose.paired) as acts_fast,
        acts_fast or dose.kind in ('diuretic', 'binder') as lowers,
        not dose.given and (dose.kind = 'dialysis' or not episodes.has_emar) as unproven,
        -- A run of dialysis has a dozen flowsheet rows an hour, and its first is enough to cite.
        dose.kind = 'dialysis' and row_number() over (
            partition by dose.episode, dose.kind, dose.given, dose.begun_at order by dose.started_at, dose.ref
        ) > 1 as is_repeated
    from pairings as dose
    inner join episodes on dose.episode = episodes.episode
    where dose.ended_at >= episodes.window_start
),

-- Only a repeat that follows the first treatment can show that it failed.
checks as (
    select potassium.episode, min(potassium.charttime) as checked_at
    from potassium
    where
        potassium.is_repeat
        and potassium.charttime > coalesce((
            select min(dose.started_at) from treatments as dose
            where dose.episode = potassium.episode and dose.given and dose.in_window and dose.lowers
        ), '-infinity')
    group by potassium.episode
),

treated as (
    select
        dose.episode,
        bool_or(given and in_window and kind = 'calcium') as had_calcium,
        bool_or(given and in_window and acts_fast) as had_fast,
        min(started_at) filter (given and in_window and lowers) as lowered_at,
        bool_or(given and lowers and begun_at > checks.checked_at) as escalated,
        bool_or(unproven and in_window and kind = 'calcium') as maybe_calcium,
        bool_or(unproven and in_window and kind = 'dextrose') as maybe_dextrose,
        bool_or(unproven and in_window and acts_fast) as maybe_fast,
        bool_or(unproven and in_window and lowers) as maybe_lowered,
        bool_or(unproven and lowers and ended_at > checks.checked_at) as maybe_escalated,
        min(ref) filter (unproven and (lowers or kind in ('calcium', 'dextrose'))) as unproven_ref,
        string_agg(ref, ' ') filter (given and (kind != 'other_insulin' or paired)) as given_refs,
        array_to_string(
            list(ref order by started_at, ref) filter (given and not is_repeated and (kind != 'other_insulin' or paired))[:30], ' '
        ) as cited_refs
    from treatments as dose
    left join checks on dose.episode = checks.episode
    group by dose.episode
),

unpaired as (
    select dose.episode, dose.subject_id, dose.ref, dose.started_at
    from treatments as dose
    inner join course on dose.episode = course.episode
    left join {{ ref('stg_emar_detail') }} as detail on dose.emar_id = detail.emar_id
    where
        dose.given and dose.in_window and dose.kind = 'insulin_bolus' and not dose.paired
        and dose.started_at < coalesce(course.normal_at, 'infinity')
    group by dose.episode, dose.subject_id, dose.ref, dose.started_at, dose.amount
    having coalesce(dose.amount, sum(try_cast(detail.dose_given as double))) >= {{ threshold(criteria, 'bolus_units') }}
),

glucose as (
    select subject_id, ref, charttime, result from {{ ref('lab_results') }}
    where analyte = 'glucose' and result > 0
    union all
    select subject_id, ref, charttime, valuenum as result from {{ ref('stg_chartevents') }}
    where {{ has_itemid(criteria, 'fingerstick') }} and valuenum > 0
),

last_glucose as (
    select unpaired.episode, glucose.ref, glucose.result
    from unpaired
    left join glucose
        on
            unpaired.subject_id = glucose.subject_id
            and glucose.charttime between unpaired.started_at - {{ hours(criteria, 'glucose_hours') }} and unpaired.started_at
    qualify row_number() over (
        partition by unpaired.episode, unpaired.ref order by glucose.charttime desc, glucose.result desc, glucose.ref asc
    ) = 1
),

unsafe_insulin as (
    select episode, min(ref) as glucose_ref
    from last_glucose
    where coalesce(result, 0) < {{ threshold(criteria, 'hyperglycemia') }}
    group by episode
),

surgery as (
    select subject_id, ref, starttime, {{ has_itemid(criteria, 'to_surgery') }} as departs
    from {{ ref('stg_procedureevents') }}
    where {{ has_itemid(criteria, 'to_surgery') }} or {{ has_itemid(criteria, 'from_surgery') }}
    union all
    select subject_id, ref, starttime, false as departs from {{ ref('stg_inputevents') }}
    where {{ has_itemid(criteria, 'surgical_intake') }}
),

-- An ICU stay is often opened before or during the operation, so a return may be all that shows it.
in_surgery as (
    select episodes.episode, surgery.ref
    from episodes
    inner join surgery on episodes.subject_id = surgery.subject_id and episodes.k_anchor_time <= surgery.starttime
    where surgery.starttime <= episodes.k_anchor_time + {{ hours(criteria, 'surgery_hours') }}
    qualify
        row_number() over (partition by episodes.episode order by surgery.starttime, surgery.ref) = 1
        and (not surgery.departs or surgery.starttime <= episodes.window_end)
),

in_icu as (
    select episodes.episode
    from episodes
    inner join {{ ref('stg_icustays') }} as stays on episodes.hadm_id = stays.hadm_id
    group by episodes.episode
    having
        bool_or(episodes.k_anchor_time between stays.intime and stays.outtime)
        and bool_or(episodes.window_end between stays.intime and stays.outtime)
),

facts as (
    select
        episodes.*,
        course.* exclude (episode),
        treated.* exclude (episode),
        warnings.* exclude (episode),
        checks.checked_at,
        unsafe_insulin.glucose_ref,
        in_surgery.ref as surgery_ref,
        unsafe_insulin.episode is not null as lacks_dextrose,
        anchor >= {{ threshold(criteria, 'severe') }} as is_severe,
        anchor < {{ threshold(criteria, 'moderate') }} as is_mild,
        is_severe and had_calcium is not true as lacks_calcium,
        if(is_severe, had_fast is not true, not is_mild and lowered_at is null) as lacks_lowering,
        -- A worse result before the anchor raises no doubt if the window holds all that its grade requires.
        earlier is not null
        and if(earlier >= {{ threshold(criteria, 'severe') }}, had_calcium and had_fast, lowered_at is not null) is not true
            as follows_worse,
        normal_at is not null or anchor - lowest > {{ threshold(criteria, 'response_fall') }} as responded,
        surgery_ref is not null or left_at < window_end or (in_icu.episode is null and not has_emar) as unobserved
    from episodes
    left join course on episodes.episode = course.episode
    left join checks on episodes.episode = checks.episode
    left join treated on episodes.episode = treated.episode
    left join warnings on episodes.episode = warnings.episode
    left join unsafe_insulin on episodes.episode = unsafe_insulin.episode
    left join in_surgery on episodes.episode = in_surgery.episode
    left join in_icu on episodes.episode = in_icu.episode
),

decided as (
    select
        *,
        case
            when coalesce(anchor, 0) < {{ threshold(criteria, 'mild') }} then 'no_anchor'
            {%- for grade in ['mild', 'moderate', 'severe'] %}
                when
                    rival_anchor < {{ threshold(criteria, grade) }} and anchor >= {{ threshold(criteria, grade) }}
                    then 'two_anchors'
            {%- endfor %}
            when
                unobserved and (
                    lacks_dextrose or lacks_calcium or lacks_lowering
                    or ((is_mild or lowered_at < coalesce(normal_at, 'infinity')) and (responded or escalated)) is not true
                ) then 'unobserved'
            when lacks_dextrose and maybe_dextrose is not true then 'no_dextrose'
            when
                (lacks_calcium or lacks_lowering) and normal_at = repeated_at
                and anchor - first_repeat >= {{ threshold(criteria, 'spurious_fall') }}
                and coalesce(lowered_at >= repeated_at, true) then 'spurious'
            when lacks_calcium and maybe_calcium is not true then 'no_calcium'
            when lacks_lowering and if(is_severe, maybe_fast, maybe_lowered) is not true then 'not_lowered'
            when
                not responded and checked_at is not null and escalated is not true and maybe_escalated is not true
                then 'no_response'
            when lacks_dextrose or lacks_calcium or lacks_lowering then 'unproven'
            when responded then 'responded'
            when checked_at is null then 'no_repeat'
            when escalated then 'escalated'
            else 'unproven'
        end as finding,
        finding in ('responded', 'escalated', 'spurious') and (follows_worse or later is not null) as needs_judgment
    from facts
)

select
    subject_id,
    hadm_id,
    k_anchor_time,
    case
        when finding in ('responded', 'escalated') then 'yes'
        when finding in ('no_dextrose', 'no_calcium', 'not_lowered', 'no_response') then 'no'
        when finding = 'spurious' then 'ambiguous'
        else 'lack_of_data'
    end as verdict,
    if(finding = 'no_anchor', 'No usable raised potassium was drawn at that time.', format('Potassium was {:.1f}, ', anchor))
    || case finding
        when 'no_anchor' then ''
        when 'two_anchors' then format('and {:.1f} in the same draw.', rival_anchor)
        when 'unobserved' then 'and the patient was where drugs are not charted.'
        when 'no_dextrose' then 'and insulin was given without dextrose or a high glucose.'
        when 'spurious' then format('then {:.1f} with nothing given to lower it.', first_repeat)
        when 'no_calcium' then 'and no calcium was given in the window.'
        when 'not_lowered' then 'and nothing sufficient was given to lower it.'
        when 'no_response' then format('no repeat was under {:.1f}, and nothing more was done.', lowest)
        when 'unproven' then 'and no record can show whether an order was carried out.'
        when 'no_repeat' then 'and was not repeated in time.'
        when 'responded' then format('no required treatment was missing, and it fell to {:.1f}.', lowest)
        else format('no repeat was under {:.1f}, and treatment was stepped up.', lowest)
    end
    || if(needs_judgment and follows_worse, format(' It had been {:.1f} before the anchor.', earlier), '')
    || if(needs_judgment and later is not null, format(' A later result was {:.1f}.', later), '') as reason,
    -- A summary can excuse an omission, or tell of ECG changes that called for calcium.
    not needs_judgment
    and (summary_refs is null or finding in ('no_anchor', 'two_anchors') or (verdict = 'yes' and had_calcium is true)) as settled,
    {{ named_refs(
        anchor='anchor_refs',
        treatment='cited_refs',
        repeat='repeat_refs',
        context="case finding when 'unobserved' then surgery_ref when 'no_dextrose' then glucose_ref
            when 'unproven' then unproven_ref when 'no_anchor' then hemolysis_ref
            else if(needs_judgment, concat_ws(' ', earlier_ref, later_ref), null) end",
        absent="case when finding in ('no_anchor', 'no_repeat') then 'potassium' when finding = 'no_dextrose' then 'dextrose'
            when finding = 'no_calcium' then 'calcium'
            when finding in ('not_lowered', 'no_response', 'spurious') or given_refs is null then 'shifting' end"
    ) }} as evidence,
    {{ named_refs(
        anchor='anchor_refs',
        repeats='repeat_refs',
        same_day='same_day_refs',
        given='given_refs',
        needed='if(is_mild and responded, null, given_refs)'
    ) }} as row_sets,
    k_anchor_time as audit_start,
    case finding when 'no_anchor' then k_anchor_time when 'no_repeat' then response_end else window_end end as audit_end
from decided
