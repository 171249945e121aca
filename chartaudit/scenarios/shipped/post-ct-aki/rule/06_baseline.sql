-- Where two analysers measured one draw, the lower is the baseline.
select subject_id, hadm_id, ref, charttime, result, period
from creatinine
where period in ('recent', 'remote')
qualify row_number() over (
    partition by subject_id, hadm_id order by if(period = 'recent', charttime, null) desc nulls last, result asc, ref asc
) = 1
