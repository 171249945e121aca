-- Each blood count, and its fall. The last result before arrival stands for the patient's usual value.
select
    admission.subject_id,
    admission.hadm_id,
    labs.ref,
    labs.charttime as measured_at,
    labs.charttime between admission.arrival and admission.first_day_end as on_first_day,
    if(labs.analyte = 'hemoglobin' and labs.result > 0, labs.result, null) as hemoglobin,
    greatest(
        max(hemoglobin) filter (on_first_day) over earlier,
        arg_max(hemoglobin, (labs.charttime, labs.ref)) filter (not on_first_day) over earlier
    ) - hemoglobin as fall,
    on_first_day and fall >= {{ threshold(criteria, 'fall') }} as major
from admission
inner join {{ ref('lab_results') }} as labs
    on admission.subject_id = labs.subject_id and admission.departure >= labs.charttime
where labs.analyte = 'hemoglobin' or {{ has_itemid(criteria, 'hematocrit', 'labs.itemid') }}
window earlier as (partition by admission.subject_id, admission.hadm_id order by labs.charttime, labs.ref)
