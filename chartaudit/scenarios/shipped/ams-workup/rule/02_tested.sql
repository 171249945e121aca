with first_results as (
    select
        admission.subject_id,
        admission.hadm_id,
        case
            when labs.analyte in ('glucose', 'sodium', 'calcium', 'white_cells', 'ph') then labs.analyte
            when {{ has_itemid(criteria, 'free_calcium') }} then 'calcium'
            when {{ has_itemid(criteria, 'urinalysis') }} then 'urinalysis'
            when {{ has_itemid(criteria, 'tsh') }} then 'tsh'
            when {{ has_itemid(criteria, 'toxicology') }} then 'toxicology'
            when {{ has_itemid(criteria, 'ammonia') }} then 'ammonia'
        end as test,
        arg_min(labs.ref, (labs.charttime, labs.ref)) as ref
    from admission
    inner join {{ ref('lab_results') }} as labs on admission.subject_id = labs.subject_id
    where labs.charttime between admission.arrival and admission.departure
    group by all
)

select subject_id, hadm_id, list(test) as done, list(ref) filter (test is not null) as result_refs
from first_results
group by subject_id, hadm_id
