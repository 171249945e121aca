-- The results and doses around each case's window. A result starts and ends when it was drawn.
with events as (
    select * exclude (specimen_id) from results
    union all by name
    select * from anion_gaps
    union all by name
    select * from bedside
    union all by name
    select * from doses
)

-- An anion gap has three `refs`, and no `ref`.
select stays.stay_id, events.* exclude (subject_id, refs), coalesce(events.refs, [events.ref]) as refs
from stays
inner join events on stays.subject_id = events.subject_id
where
    events.kind is not null
    and events.ended_at >= stays.intime - {{ hours(criteria, 'before_hours') }}
    and events.started_at <= stays.intime + {{ hours(criteria, 'late_to_hours') }}
