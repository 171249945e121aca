with first_of_each as (
    select care.stay_id, care.element, arg_min(care.ref, (care.charttime, care.ref)) as ref
    from episode
    inner join care on episode.stay_id = care.stay_id and care.charttime between episode.positive_at and episode.audit_to
    where care.element is not null and (care.element != 'D' or care.charttime > episode.positive_at)
    group by care.stay_id, care.element
)

select
    stay_id,
    count(*) as elements,
    bool_or(element = 'E') as had_mobility,
    bool_or(element = 'F') as had_family,
    list(ref) as bundle_refs
from first_of_each
group by stay_id
