select subject_id, hadm_id, ref, charttime as done_at, test from labs
union all
select
    admission.subject_id,
    admission.hadm_id,
    cultures.ref,
    cultures.drawn_at as done_at,
    case
        when {{ matches(criteria, 'blood_culture', 'cultures.specimen') }} then 'blood_culture'
        when {{ matches(criteria, 'urine_culture', 'cultures.specimen') }} then 'urine'
    end as test
from admission
inner join {{ ref('cultures') }} as cultures on admission.subject_id = cultures.subject_id
where
    cultures.drawn_at
    between if(cultures.date_only, date_trunc('day', admission.arrival), admission.arrival) and admission.window_end
union all
select admission.subject_id, admission.hadm_id, reports.ref, reports.charttime as done_at, 'chest' as test
from admission
inner join {{ ref('imaging_reports') }} as reports on admission.subject_id = reports.subject_id
where
    reports.charttime between admission.arrival and admission.window_end
    and {{ matches(criteria, 'chest', 'reports.exam') }} and not reports.done_elsewhere
