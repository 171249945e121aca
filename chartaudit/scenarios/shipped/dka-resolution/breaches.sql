-- Every breach in a window. `seen` is false where the records could have missed the step.
with events as (
    select
        events.*,
        stays.intime,
        least(stays.outtime, admission.deathtime) as outtime,
        emar.first_entry as emar_from,
        stays.intime + {{ hours(criteria, 'window_hours') }} as window_end
    from {{ ref('events') }} as events
    inner join {{ ref('stg_icustays') }} as stays on events.stay_id = stays.stay_id
    left join {{ ref('admission_windows') }} as admission on stays.hadm_id = admission.hadm_id
    left join {{ ref('emar_coverage') }} as emar on stays.hadm_id = emar.hadm_id
),

low_glucose as (
    select *, started_at + {{ hours(criteria, 'dextrose_hours') }} as due_at
    from events
    where
        kind in ('glucose', 'fingerstick') and result < {{ threshold(criteria, 'glucose') }}
        and started_at >= intime and due_at <= window_end
),

without_dextrose as (
    select
        low.stay_id,
        'dextrose' as breach,
        low.due_at as breached_at,
        low.ref as result_ref,
        min(later.ref) filter (later.kind in ('infusion', 'bolus')) as dose_ref,
        true as seen
    from low_glucose as low
    inner join events as later
        on low.stay_id = later.stay_id and low.started_at <= later.ended_at and low.due_at >= later.started_at
    group by low.stay_id, low.due_at, low.ref
    having
        count(*) filter (
            later.kind = 'dextrose'
            or (later.kind in ('glucose', 'fingerstick') and later.result >= {{ threshold(criteria, 'glucose') }})
        ) = 0
        and (
            bool_or(later.kind = 'bolus')
            or (
                bool_or(later.kind = 'infusion' and later.started_at <= low.started_at)
                and bool_or(later.kind = 'infusion' and later.ended_at > low.due_at)
            )
        )
),

low_potassium as (
    select
        low.*,
        coalesce((
            select min(normal.started_at) from events as normal
            where
                normal.stay_id = low.stay_id and normal.kind = 'potassium' and normal.started_at >= low.started_at
                and normal.result >= {{ threshold(criteria, 'low_potassium') }}
        ), 'infinity') as cleared_at,
        coalesce((
            select min(dose.started_at) from events as dose
            where dose.stay_id = low.stay_id and dose.kind = 'replacement' and dose.ended_at >= low.started_at
        ), 'infinity') as replaced_at,
        low.result >= {{ threshold(criteria, 'borderline_potassium') }} as is_borderline,
        greatest(low.reported_at + {{ hours(criteria, 'hold_hours') }}, low.intime) as hold_from,
        low.started_at + {{ hours(criteria, 'replace_hours') }} as due_at
    from events as low
    where low.kind = 'potassium' and low.result < {{ threshold(criteria, 'low_potassium') }}
),

not_held as (
    select
        low.stay_id,
        'low_potassium' as breach,
        greatest(low.hold_from, dose.started_at) as breached_at,
        low.ref as result_ref,
        dose.ref as dose_ref,
        not low.is_borderline or coalesce(low.emar_from <= breached_at, false) as seen
    from low_potassium as low
    inner join events as dose on low.stay_id = dose.stay_id and dose.kind in ('infusion', 'bolus')
    where
        dose.ended_at > low.hold_from and breached_at < low.cleared_at and breached_at <= low.window_end
        and not (low.is_borderline and breached_at >= low.replaced_at)
),

not_replaced as (
    select
        low.stay_id,
        'replacement' as breach,
        low.due_at as breached_at,
        low.ref as result_ref,
        low.due_at <= low.outtime and coalesce(low.emar_from <= low.due_at, false) as seen
    from low_potassium as low
    where
        low.started_at >= low.intime and low.due_at <= low.window_end and low.cleared_at > low.due_at
        and low.replaced_at > low.due_at
),

ends as (
    select run.*
    from events as run
    where
        run.kind = 'infusion' and run.ended_at between run.intime and run.window_end
        and not exists (
            select 1 from events as later
            where
                later.stay_id = run.stay_id and later.kind = 'infusion' and later.ended_at > run.ended_at
                and later.started_at <= run.ended_at + {{ hours(criteria, 'restart_hours') }}
        )
        and not exists (
            select 1 from low_potassium as low
            where low.stay_id = run.stay_id and low.started_at <= run.ended_at and low.cleared_at > run.ended_at
        )
),

no_overlap as (
    select
        ends.stay_id,
        'overlap' as breach,
        ends.ended_at as breached_at,
        ends.ref as dose_ref,
        ends.ended_at < coalesce(ends.outtime, 'infinity') - {{ hours(criteria, 'leaving_hours') }}
        and least(ends.intime, ends.emar_from) <= ends.ended_at - {{ hours(criteria, 'short_acting_hours') }} as seen,
        -- eMAR does not always say which insulin a dose was, and no table times a patient's own pump.
        count(*) filter (dose.kind = 'unnamed' and dose.started_at < ends.intime) > 0
        or ends.stay_id in (
            select pumps.stay_id from events as pumps
            where pumps.kind = 'pump'
        ) as doubtful
    from ends
    left join events as dose
        on
            ends.stay_id = dose.stay_id and dose.kind in ('long_acting', 'short_acting', 'unnamed')
            and dose.started_at between ends.ended_at - {{ hours(criteria, 'long_acting_hours') }}
            and ends.ended_at - {{ hours(criteria, 'overlap_hours') }}
    group by ends.stay_id, ends.ended_at, ends.ref, ends.intime, ends.outtime, ends.emar_from
    having count(*) filter (
        dose.kind = 'long_acting' or dose.started_at >= ends.ended_at - {{ hours(criteria, 'short_acting_hours') }}
    ) = 0
)

select stay_id, breach, breached_at, result_ref, dose_ref, seen, null as doubtful from without_dextrose
union all
select stay_id, breach, breached_at, result_ref, dose_ref, seen, null as doubtful from not_held
union all
select stay_id, breach, breached_at, result_ref, null as dose_ref, seen, null as doubtful from not_replaced
union all
select stay_id, breach, breached_at, null as result_ref, dose_ref, seen, doubtful from no_overlap
