-- Results that the anchor's grade and its response do not tell of: a worse one, a rebound, or one that stays severe.
with surrounding as (
    select
        episodes.episode,
        labs.ref,
        labs.charttime,
        labs.result,
        course.anchor,
        labs.charttime < episodes.k_anchor_time as is_earlier,
        false
        {%- for grade in ['moderate', 'severe'] %}
            or (labs.result >= {{ threshold(criteria, grade) }} and course.anchor < {{ threshold(criteria, grade) }})
        {%- endfor %} as is_worse,
        min(labs.result) filter (not is_earlier) over (
            partition by episodes.episode order by labs.charttime
            range between unbounded preceding and interval 1 second preceding
        ) as trough,
        labs.charttime = max(labs.charttime) over (partition by episodes.episode) as is_last
    from episodes
    inner join course on episodes.episode = course.episode
    inner join {{ ref('lab_results') }} as labs on episodes.subject_id = labs.subject_id
    where
        labs.analyte = 'potassium' and not labs.hemolysed and labs.result > 0
        and labs.charttime between episodes.k_anchor_time - {{ hours(criteria, 'course_hours') }}
        and episodes.k_anchor_time + {{ hours(criteria, 'course_hours') }}
)

select
    episode,
    max(result) filter (is_earlier) as earlier,
    arg_max(ref, (result, ref)) filter (is_earlier) as earlier_ref,
    max(result) filter (not is_earlier) as later,
    arg_max(ref, (result, ref)) filter (not is_earlier) as later_ref
from surrounding
where
    is_worse
    or (is_last and trough is not null and result >= {{ threshold(criteria, 'severe') }})
    or (
        result >= {{ threshold(criteria, 'moderate') }} and result > trough
        and (trough < {{ threshold(criteria, 'mild') }} or anchor - trough > {{ threshold(criteria, 'response_fall') }})
    )
group by episode
