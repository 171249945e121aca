select
    units.unit_ref,
    units.timed,
    labs.ref,
    labs.charttime,
    labs.result,
    labs.charttime >= units.started_at - {{ hours(criteria, 'hemoglobin_hours') }} as recent
from units
inner join {{ ref('lab_results') }} as labs on units.subject_id = labs.subject_id and units.started_at >= labs.charttime
where
    labs.analyte = 'hemoglobin' and labs.result > 0
    and labs.charttime >= units.started_at - {{ hours(criteria, 'hemoglobin_hours') }} - {{ hours(criteria, 'trend_hours') }}
