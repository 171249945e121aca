-- An infusion has not ended if it is soon restarted, or is held for a low potassium.
with ends as (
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
)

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
