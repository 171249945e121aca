select
    admission.subject_id,
    admission.hadm_id,
    results.ref,
    results.specimen_id,
    results.charttime,
    results.result,
    case
        when results.analyte in ('sodium', 'potassium', 'creatinine', 'hemoglobin') then results.analyte
        when {{ has_itemid(criteria, 'urinalysis') }} then 'urine'
        when {{ has_itemid(criteria, 'ascitic_cells') }} then 'paracentesis'
        when {{ has_itemid(criteria, 'ascitic_polys') }} then 'polys'
    end as test
from admission
inner join {{ ref('lab_results') }} as results on admission.subject_id = results.subject_id
where results.charttime between admission.arrival and admission.window_end
