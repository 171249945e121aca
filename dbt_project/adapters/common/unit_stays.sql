-- Emergency visits and ICU stays. Where they are no records of their own, they are runs of moves between beds.
with chosen as (
    select * from {{ ref('moves') }}
    where kind in ('emergency', 'icu') and began is not null
    qualify stay_id is not null or count(stay_id) over (partition by hadm_id, kind) = 0
),

marked as (
    select
        *,
        stay_id is not null or coalesce(
            began > max(ended) over (earlier rows between unbounded preceding and 1 preceding) + interval 1 hour, true
        ) as starts
    from chosen
    window earlier as (partition by subject_id, hadm_id, kind order by began, move_id)
),

numbered as (
    select *, sum(cast(starts as integer)) over (partition by subject_id, hadm_id, kind order by began, move_id) as run
    from marked
),

stays as (
    select
        subject_id,
        hadm_id,
        kind,
        coalesce(min(stay_id), arg_min(move_id, (began, move_id))) as stay_id,
        arg_min(careunit, (began, move_id)) as first_careunit,
        arg_max(careunit, (began, move_id)) as last_careunit,
        arg_min(intime, began) as intime,
        arg_max_null(outtime, coalesce(ended, 'infinity')) as outtime,
        min(began) as began,
        max(coalesce(ended, 'infinity')) as ended,
        min(arrived_by) as arrived_by,
        min(left_for) as left_for,
        min(place) as place
    from numbered
    group by subject_id, hadm_id, kind, run
)

select
    *,
    -- No moment is in two stays. One with no end lasts a day, unless it is in an ICU.
    least(
        if(isfinite(ended) or kind = 'icu', ended, began + interval 1 day),
        lead(began) over (partition by subject_id order by began, stay_id) - interval 1 microsecond
    ) as until
from stays
