select admission.hadm_id, arg_min(reports.ref, (reports.charttime, reports.ref)) as first_ref
from admission
inner join {{ ref('imaging_reports') }} as reports
    on admission.subject_id = reports.subject_id and reports.charttime between admission.arrival and admission.departure
where {{ matches(criteria, 'lung_imaging', 'reports.exam') }}
group by admission.hadm_id
