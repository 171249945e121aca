select
    subject_id,
    specimen_id,
    ref,
    if({{ has_itemid(criteria, 'blood_ketones') }}, 'ketones', analyte) as kind,
    charttime as started_at,
    charttime as ended_at,
    coalesce(storetime, charttime) as reported_at,
    result
from {{ ref('lab_results') }}
where
    kind in ('glucose', 'sodium', 'chloride', 'bicarbonate', 'reported_anion_gap', 'ph', 'ketones', 'potassium', 'creatinine')
    and result is not null and not (kind = 'potassium' and hemolysed)
    and subject_id in (select stays.subject_id from stays)
