select distinct visit.hadm_id
from visit
inner join {{ ref('imaging_reports') }} as reports
    on visit.subject_id = reports.subject_id and reports.charttime between visit.arrival and visit.departure
