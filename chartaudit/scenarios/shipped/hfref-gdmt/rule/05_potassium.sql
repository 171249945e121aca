select admission.hadm_id, arg_max(labs.result, (labs.charttime, labs.ref)) as last_result
from admission
inner join {{ ref('lab_results') }} as labs
    on admission.subject_id = labs.subject_id and labs.charttime between admission.arrival and admission.departure
where labs.analyte = 'potassium' and labs.result is not null and not labs.hemolysed
group by admission.hadm_id
