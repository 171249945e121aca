-- The outpatient weights nearest the first and the latest baseline.
with weights as (
    select
        course.subject_id,
        omr.ref,
        try_cast(omr.result_value as decimal(18, 4)) as pounds,
        abs(omr.chartdate - cast(course.first_at as date)) as from_first,
        abs(omr.chartdate - cast(course.latest_at as date)) as from_latest
    from course
    inner join {{ ref('stg_omr') }} as omr on course.subject_id = omr.subject_id
    where {{ matches(criteria, 'weight', 'omr.result_name') }} and pounds > 0
)

select
    subject_id,
    arg_min(pounds, (from_first, ref)) as first_weight,
    arg_min(pounds, (from_latest, ref)) as latest_weight,
    [arg_min(ref, (from_first, ref)), arg_min(ref, (from_latest, ref))] as weight_refs
from weights
group by subject_id
having greatest(min(from_first), min(from_latest)) <= {{ threshold(criteria, 'weight_days') }}
