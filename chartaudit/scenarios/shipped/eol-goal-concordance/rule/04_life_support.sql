-- An infusion gets a new row at each change of rate, even downwards, so a row's start is no new treatment.
with support as (
    select subject_id, hadm_id, ref, 'infusion' as kind, starttime as started_at, endtime as ended_at
    from {{ ref('stg_inputevents') }}
    where amount > 0 and {{ has_itemid(criteria, 'vasoactive') }}
    union all
    select
        subject_id, hadm_id, ref, if({{ has_itemid(criteria, 'intubation') }}, 'intubation', 'ventilation') as kind,
        starttime as started_at, endtime as ended_at
    from {{ ref('stg_procedureevents') }}
    where {{ has_itemid(criteria, 'intubation') }} or {{ has_itemid(criteria, 'ventilation') }}
    union all
    select subject_id, hadm_id, ref, 'dialysis' as kind, begun_at as started_at, ended_at
    from {{ ref('dialysis') }}
    where shown_by = 'charted'
)

-- Charting often runs on past the death.
select support.* exclude (ended_at), least(support.ended_at, admission.deathtime) as ended_at
from support
inner join admission on support.subject_id = admission.subject_id and support.hadm_id = admission.hadm_id
where support.started_at <= admission.deathtime and support.ended_at >= admission.window_start
