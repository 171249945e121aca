-- Where admissions overlap, a result belongs to the later one.
with creatinine as (
    select labs.subject_id, stays.hadm_id, labs.ref, labs.charttime, labs.result
    from {{ ref('lab_results') }} as labs
    left join stays on labs.subject_id = stays.subject_id and labs.charttime between stays.arrival and stays.departure
    where labs.analyte = 'creatinine' and labs.result > 0
    qualify row_number() over (partition by labs.ref order by stays.admittime desc, stays.hadm_id asc) = 1
)

select subject_id, hadm_id, charttime, min(result) as result, arg_min(ref, (result, ref)) as ref, list(ref) as refs
from creatinine
group by subject_id, hadm_id, charttime
