select distinct stay.subject_id
from {{ ref('admission_windows') }} as stay
inner join {{ ref('lab_results') }} as labs
    on stay.subject_id = labs.subject_id and labs.charttime between stay.arrival and stay.departure
where labs.analyte = 'creatinine' and labs.result > 0
