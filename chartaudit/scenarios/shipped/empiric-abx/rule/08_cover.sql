with by_isolate as (
    select
        subject_id,
        hadm_id,
        count(*) filter (active and empiric_ref is not null) > 0 as covered,
        count(*) filter (active is not false and maybe_empiric) = 0 as uncovered
    from activity
    group by subject_id, hadm_id, isolate
)

select subject_id, hadm_id, bool_and(covered) as covered, bool_or(uncovered) as uncovered
from by_isolate
group by subject_id, hadm_id
