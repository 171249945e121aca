-- Each of those records, with what it does for potassium and whether dextrose was paired with it.
with pairings as (
    select
        dose.* exclude (begun_at),
        -- An infusion gets a new row at each change of rate.
        if(
            dose.linkorderid is null, coalesce(dose.begun_at, dose.started_at),
            min(dose.started_at) over (partition by dose.episode, dose.kind, dose.linkorderid)
        ) as begun_at,
        exists(
            select 1 from drugs_and_dialysis as sugar
            where
                sugar.episode = dose.episode and sugar.given and sugar.kind = 'dextrose'
                and sugar.started_at <= dose.started_at + {{ hours(criteria, 'pairing_hours') }}
                and sugar.ended_at >= dose.started_at - {{ hours(criteria, 'pairing_hours') }}
        ) as paired
    from drugs_and_dialysis as dose
)

select
    dose.*,
    episodes.window_end >= dose.started_at as in_window,
    dose.kind in ('insulin_bolus', 'insulin_infusion', 'bicarbonate', 'albuterol', 'dialysis')
    or (dose.kind = 'other_insulin' and dose.paired) as acts_fast,
    acts_fast or dose.kind in ('diuretic', 'binder') as lowers,
    dose.given and (dose.kind != 'other_insulin' or dose.paired) as counts,
    not dose.given and (dose.kind = 'dialysis' or not episodes.has_emar) as unproven,
    -- A run of dialysis has a dozen flowsheet rows an hour, and its first is enough to cite.
    dose.kind = 'dialysis' and row_number() over (
        partition by dose.episode, dose.kind, dose.given, dose.begun_at order by dose.started_at, dose.ref
    ) > 1 as is_repeated
from pairings as dose
inner join episodes on dose.episode = episodes.episode
where dose.ended_at >= episodes.window_start
