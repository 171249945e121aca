{% set screen_items = ['overall', 'mental_change', 'inattention', 'consciousness', 'thinking'] %}
{% set other_items = ['rass', 'pain', 'wake_up', 'activity', 'range_of_motion', 'family'] %}

with cases as (select * from {{ ref('cases') }}),

stays as (
    select icu.subject_id, icu.hadm_id, icu.stay_id, icu.intime, icu.outtime
    from {{ ref('stg_icustays') }} as icu
    inner join cases on icu.subject_id = cases.subject_id and icu.hadm_id = cases.hadm_id and icu.stay_id = cases.stay_id
    where icu.outtime > icu.intime
),

charted as (
    select
        stay_id,
        ref,
        charttime,
        value,
        valuenum,
        case
            {%- for name in screen_items + other_items %}
                when {{ has_itemid(criteria, name) }} then '{{ name }}'
            {%- endfor %}
        end as item
    from {{ ref('stg_chartevents') }}
    where
        false
        {%- for name in screen_items + other_items %}
            or {{ has_itemid(criteria, name) }}
        {%- endfor %}
),

answers as (
    select
        stay_id,
        charttime,
        {%- for name in screen_items %}
            bool_or(
                case
                    when {{ matches(criteria, 'present', 'value') }} then true
                    when {{ matches(criteria, 'absent', 'value') }} then false
                end
            ) filter (item = '{{ name }}') as {{ name }},
        {%- endfor %}
        bool_or({{ matches(criteria, 'barrier', 'value') }}) as barrier,
        bool_or(item = 'overall') as has_result,
        arg_min(ref, (item != 'overall', ref)) as ref,
        string_agg(ref, ' ') as refs
    from charted
    where item in ('{{ screen_items | join("', '") }}')
    group by stay_id, charttime
),

screens as (
    select
        *,
        mental_change and inattention and (consciousness or thinking) as by_features,
        coalesce(overall != by_features, false) as disputed,
        coalesce(overall, by_features) is not null as completed,
        coalesce(overall, by_features, false) and not disputed as positive
    from answers
),

days as (
    select
        stay_id,
        intime,
        unnest(generate_series(
            intime, greatest(intime, outtime - {{ hours(criteria, 'day_hours') }}), {{ hours(criteria, 'day_hours') }}
        )) as day_start,
        outtime
    from stays
),

entries as (
    select stay_id, charttime, ref, completed, barrier, not has_result and not completed as unfinished, true as tried
    from screens
    union all by name
    select stay_id, charttime, ref, valuenum as rass from charted
    where item = 'rass'
),

-- The first screen can be charted just before the stay is opened.
daily as (
    select
        days.stay_id,
        days.day_start,
        least(days.day_start + {{ hours(criteria, 'day_hours') }}, days.outtime) as day_end,
        arg_min(entries.ref, (entries.charttime, entries.ref)) filter (entries.completed) as screen_ref,
        arg_max(entries.ref, (entries.rass, entries.ref)) filter (entries.rass is not null) as rass_ref,
        bool_or(entries.unfinished) as unfinished,
        avg(cast(entries.rass <= {{ threshold(criteria, 'deep_sedation') }} as integer)) as share_deep,
        screen_ref is null
        and (bool_or(entries.barrier) or share_deep = 1 or (share_deep > 0.5 and bool_or(entries.tried))) is not true as missed
    from days
    left join entries
        on
            days.stay_id = entries.stay_id
            and greatest(entries.charttime, days.intime) >= days.day_start
            and entries.charttime < days.day_start + {{ hours(criteria, 'day_hours') }}
    group by days.stay_id, days.day_start, days.outtime
),

screening as (
    select
        stay_id,
        count(*) as days,
        count(*) filter (missed) as missed_days,
        min(day_start) filter (missed) as missed_from,
        min(day_end) filter (missed) as missed_to,
        bool_and(unfinished is true) filter (missed) as only_unfinished,
        array_to_string(list(screen_ref order by day_start) filter (screen_ref is not null)[:30], ' ') as daily_refs,
        array_to_string(
            list(rass_ref order by day_start) filter (screen_ref is null and rass_ref is not null)[:30], ' '
        ) as unscreened_refs
    from daily
    group by stay_id
),

results as (
    select
        stay_id,
        bool_or(completed) as any_completed,
        bool_or(positive) as any_positive,
        coalesce(min(charttime) filter (positive), min(charttime) filter (disputed)) as positive_at,
        coalesce(arg_min(refs, charttime) filter (positive), arg_min(refs, charttime) filter (disputed)) as first_refs,
        arg_min(ref, charttime) as any_screen_ref,
        string_agg(refs, ' ') as screen_refs,
        string_agg(refs, ' ') filter (positive) as positive_refs
    from screens
    group by stay_id
),

scores as (
    select stay_id, string_agg(ref, ' ') as rass_refs
    from charted
    where item = 'rass'
    group by stay_id
),

audits as (
    select
        stays.*,
        results.positive_at,
        results.positive_at + {{ hours(criteria, 'stop_hours') }} as stop_by,
        least(results.positive_at + {{ hours(criteria, 'bundle_hours') }}, stays.outtime) as audit_to
    from stays
    inner join results on stays.stay_id = results.stay_id
    where results.positive_at is not null
),

care as (
    select
        stay_id,
        charttime,
        ref,
        case
            when item = 'pain' then 'A'
            when item = 'rass' and valuenum >= {{ threshold(criteria, 'light_sedation') }} then 'B'
            when item = 'wake_up' and {{ matches(criteria, 'woken', 'value') }} then 'B'
            when item = 'activity' and value is not null and not {{ matches(criteria, 'in_bed', 'value') }} then 'E'
            when item = 'range_of_motion' and value is not null and not {{ matches(criteria, 'not_done', 'value') }} then 'E'
            when item = 'family' then 'F'
        end as element
    from charted
    union all
    select stay_id, charttime, ref, 'D' as element from screens
    union all
    select stay_id, starttime as charttime, ref, 'F' as element from {{ ref('stg_procedureevents') }}
    where {{ has_itemid(criteria, 'family_update') }}
),

first_of_each as (
    select care.stay_id, care.element, arg_min(care.ref, (care.charttime, care.ref)) as ref
    from audits
    inner join care on audits.stay_id = care.stay_id and care.charttime between audits.positive_at and audits.audit_to
    where care.element is not null and (care.element != 'D' or care.charttime > audits.positive_at)
    group by care.stay_id, care.element
),

bundle as (
    select stay_id, count(*) as elements, bool_or(element = 'F') as had_family, string_agg(ref, ' ') as bundle_refs
    from first_of_each
    group by stay_id
),

late_doses as (
    select
        audits.stay_id,
        arg_min(doses.ref, (doses.given_at, doses.ref)) as dose_ref,
        -- eMAR and the ICU's inputs chart one dose twice, some minutes apart.
        max(doses.ended_at) <= min(doses.given_at) + {{ hours(criteria, 'occasion_hours') }} as one_occasion
    from audits
    inner join {{ ref('administrations') }} as doses on audits.subject_id = doses.subject_id
    where
        ({{ matches(criteria, 'sedative_name', 'drug') }} or {{ matches(criteria, 'anticholinergic', 'drug') }})
        and not {{ matches(criteria, 'not_systemic', 'drug') }}
        and doses.ended_at > audits.stop_by and doses.given_at <= audits.audit_to and audits.stop_by < audits.audit_to
        and not exists (
            select 1 from {{ ref('stg_procedureevents') }} as done
            where
                done.stay_id = audits.stay_id and {{ has_itemid(criteria, 'sedated_procedure', 'done.itemid') }}
                and doses.given_at >= done.starttime - {{ hours(criteria, 'premedication_hours') }}
                and doses.ended_at <= done.starttime + {{ hours(criteria, 'procedure_hours') }}
        )
    group by audits.stay_id
),

unproven as (
    select audits.stay_id, min(orders.ref) as order_ref
    from audits
    inner join {{ ref('stg_prescriptions') }} as orders on audits.hadm_id = orders.hadm_id
    left join {{ ref('emar_coverage') }} as emar on audits.hadm_id = emar.hadm_id
    where
        (
            {{ matches(criteria, 'anticholinergic', 'drug') }}
            or ({{ matches(criteria, 'sedative_name', 'drug') }} and not {{ matches(criteria, 'by_vein', 'route') }})
        )
        and not {{ matches(criteria, 'not_systemic', 'drug') }}
        -- A row with no route is a pharmacy charge, and has no end.
        and orders.route is not null
        and orders.starttime <= audits.audit_to and coalesce(orders.stoptime, audits.audit_to) > audits.stop_by
        and (emar.first_entry <= audits.audit_to and emar.last_entry >= audits.stop_by) is not true
    group by audits.stay_id
),

-- These hint at an excuse, and cannot establish one.
hinted as (
    select codes.hadm_id from {{ ref('stg_diagnoses_icd') }} as codes
    where {{ has_code(criteria, 'indication', 'codes') }}
    union
    select hadm_id from {{ ref('stg_inputevents') }}
    where {{ has_itemid(criteria, 'paralytic') }}
    union
    select hadm_id from {{ ref('stg_chartevents') }}
    where {{ has_itemid(criteria, 'excusing_sign') }} and not {{ matches(criteria, 'sign_absent', 'value') }}
    union
    select hadm_id from {{ ref('code_statuses') }}
    where comfort_only
),

decided as (
    select
        cases.*,
        stays.intime,
        stays.outtime,
        screening.* exclude (stay_id),
        results.* exclude (stay_id),
        scores.rass_refs,
        audits.audit_to,
        coalesce(bundle.elements, 0) as elements_met,
        bundle.had_family,
        bundle.bundle_refs,
        late_doses.dose_ref,
        late_doses.one_occasion,
        unproven.order_ref,
        admission.summary_refs,
        hinted.hadm_id is not null as hinted_excuse,
        case
            when screen_refs is null and rass_refs is null then 'uncharted'
            when
                any_completed is not true and stays.outtime < stays.intime + {{ hours(criteria, 'short_stay_hours') }}
                then 'not_due'
            when missed_days > 0 then 'missed'
            when results.positive_at is null then 'never_positive'
            when dose_ref is not null then 'drug'
            when stays.outtime < results.positive_at + {{ hours(criteria, 'observed_hours') }} then 'left'
            when elements_met < {{ threshold(criteria, 'elements') }} then 'bundle'
            when order_ref is not null then 'unproven'
            else 'managed'
        end as finding
    from cases
    left join stays on cases.subject_id = stays.subject_id and cases.hadm_id = stays.hadm_id and cases.stay_id = stays.stay_id
    left join {{ ref('admission_windows') }} as admission on stays.hadm_id = admission.hadm_id
    left join hinted on stays.hadm_id = hinted.hadm_id
    {%- for part in ['screening', 'results', 'scores', 'audits', 'bundle', 'late_doses', 'unproven'] %}
        left join {{ part }} on stays.stay_id = {{ part }}.stay_id
    {%- endfor %}
)

select
    subject_id,
    hadm_id,
    stay_id,
    case
        when finding in ('never_positive', 'managed') then 'yes'
        when finding in ('drug', 'bundle') and not any_positive then 'ambiguous'
        when finding in ('missed', 'drug', 'bundle') then 'no'
        else 'lack_of_data'
    end as verdict,
    case finding
        when 'uncharted' then 'The stay has no delirium screen and no sedation score.'
        when 'not_due' then 'The stay ended before a screen was due.'
        when 'missed' then format('Days that lacked a screen: {} of {}.', missed_days, days)
        when 'never_positive' then 'Every day that allowed a screen had one, and none was positive.'
        else if(any_positive, 'After the first positive screen, ', 'After a disputed screen, ') || case finding
            when 'drug' then 'a drug that causes delirium was ' || if(one_occasion, 'given late, once.', 'not stopped in time.')
            when 'left' then 'the stay ended too soon to judge the care.'
            when 'unproven' then 'a drug that causes delirium was on order, and there is no eMAR.'
            else format('the drugs were stopped or absent, and {} of the 5 other elements were charted.', elements_met)
        end
    end as reason,
    -- A summary can excuse any departure. Features without a result may be a screen that was charted in part.
    -- The reason for a single dose is written in a nurse's note, which no table holds.
    finding in ('uncharted', 'not_due', 'never_positive', 'managed', 'left')
    or (
        summary_refs is null and not hinted_excuse and only_unfinished is not true and not (finding = 'drug' and one_occasion)
    ) as settled,
    {{ named_refs(
        screen="concat_ws(' ', coalesce(daily_refs, any_screen_ref), first_refs)",
        sedation='unscreened_refs',
        bundle="if(finding != 'missed', bundle_refs, null)",
        drug="if(finding != 'missed', coalesce(dose_ref, order_ref), null)",
        absent="case when finding in ('uncharted', 'not_due', 'missed') then 'screening'
            when finding = 'bundle' and had_family is not true then 'family' end"
    ) }} as evidence,
    {{ named_refs(screens='screen_refs', positive='positive_refs', sedation='if(any_completed, null, rass_refs)') }} as row_sets,
    case finding when 'missed' then missed_from when 'bundle' then positive_at else intime end as audit_start,
    case finding when 'missed' then missed_to when 'bundle' then audit_to else outtime end as audit_end
from decided
