-- The admissions with enough draws, and the lowest result of each.
select
    hadm_id,
    min(result) as lowest,
    arg_min(ref, (result, charttime)) as lowest_ref,
    arg_min(charttime, (result, charttime)) as lowest_at,
    list(result order by charttime desc) as latest_first,
    list(refs) as refs
from creatinine_draws
where hadm_id is not null
group by hadm_id
having count(*) >= {{ threshold(criteria, 'draws') }}
