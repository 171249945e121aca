-- An ICU stay is often opened before or during the operation, so a return may be all that shows it.
with surgery as (
    select subject_id, ref, starttime, {{ has_itemid(criteria, 'to_surgery') }} as departs
    from {{ ref('stg_procedureevents') }}
    where {{ has_itemid(criteria, 'to_surgery') }} or {{ has_itemid(criteria, 'from_surgery') }}
    union all
    select subject_id, ref, starttime, false as departs from {{ ref('stg_inputevents') }}
    where {{ has_itemid(criteria, 'surgical_intake') }}
)

select episodes.episode, surgery.ref
from episodes
inner join surgery on episodes.subject_id = surgery.subject_id and episodes.k_anchor_time <= surgery.starttime
where surgery.starttime <= episodes.k_anchor_time + {{ hours(criteria, 'surgery_hours') }}
qualify
    row_number() over (partition by episodes.episode order by surgery.starttime, surgery.ref) = 1
    and (not surgery.departs or surgery.starttime <= episodes.window_end)
