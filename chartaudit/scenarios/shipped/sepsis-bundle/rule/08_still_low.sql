-- The cases whose last pressures before the later deadline were all low.
with later_pressures as (
    select subject_id, hadm_id, done_at, bool_or(low_pressure) as low, min(ref) filter (low_pressure) as ref
    from events
    where low_pressure is not null and in_bundle and not early
    group by subject_id, hadm_id, done_at
    qualify
        row_number() over (partition by subject_id, hadm_id order by done_at desc)
        <= {{ threshold(criteria, 'last_readings') }}
)

select subject_id, hadm_id, list(ref) as refs
from later_pressures
where low
group by subject_id, hadm_id
having count(*) = {{ threshold(criteria, 'last_readings') }}
