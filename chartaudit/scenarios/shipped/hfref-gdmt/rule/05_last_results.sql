select
    admission.hadm_id,
    arg_max(labs.result, (labs.charttime, labs.ref)) filter (labs.analyte = 'potassium') as potassium,
    max(labs.charttime) filter (labs.analyte = 'potassium') as potassium_at,
    max(labs.charttime) filter (labs.analyte = 'creatinine') as creatinine_at
from admission
inner join {{ ref('lab_results') }} as labs
    on admission.subject_id = labs.subject_id and labs.charttime between admission.arrival and admission.departure
where labs.result is not null and (labs.analyte = 'creatinine' or (labs.analyte = 'potassium' and not labs.hemolysed))
group by admission.hadm_id
