select distinct admission.subject_id, admission.hadm_id
from admission
inner join {{ ref('imaging_reports') }} as reports on admission.subject_id = reports.subject_id
where reports.charttime between admission.arrival and admission.arrival + {{ hours(criteria, 'imaging_hours') }}
