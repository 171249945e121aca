with intubations as (
    select
        support.subject_id, support.hadm_id, support.ref,
        arg_max(statuses.no_intubation, (statuses.recorded_at, statuses.ref)) as refused
    from life_support as support
    inner join statuses on support.subject_id = statuses.subject_id and support.hadm_id = statuses.hadm_id
    where support.kind = 'intubation' and support.started_at > statuses.recorded_at
    group by support.subject_id, support.hadm_id, support.ref
)

select subject_id, hadm_id, min(ref) as ref
from intubations
where refused
group by subject_id, hadm_id
