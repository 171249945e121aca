select support.subject_id, support.hadm_id, arg_max(support.ref, (support.ended_at, support.ref)) as ref
from life_support as support
inner join goals on support.subject_id = goals.subject_id and support.hadm_id = goals.hadm_id
where
    support.ended_at > goals.comfort_at + {{ hours(criteria, 'grace_hours') }}
    or (support.kind != 'infusion' and support.started_at > goals.comfort_at)
group by support.subject_id, support.hadm_id
