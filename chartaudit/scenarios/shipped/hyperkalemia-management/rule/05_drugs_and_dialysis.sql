-- What was given or ordered around each episode.
with records as (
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
)

select episodes.episode, records.*
from episodes
inner join records on episodes.subject_id = records.subject_id
where
    records.ended_at >= episodes.window_start - {{ hours(criteria, 'pairing_hours') }}
    and records.started_at <= episodes.escalation_end
