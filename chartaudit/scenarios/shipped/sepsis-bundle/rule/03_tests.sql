select
    subject_id,
    ref,
    charttime as done_at,
    case
        when {{ has_itemid(criteria, 'bilirubin') }} then 'bilirubin'
        when {{ has_itemid(criteria, 'platelets') }} then 'platelets'
        else analyte
    end as kind,
    result
from {{ ref('lab_results') }}
where kind in ('lactate', 'white_cells', 'creatinine', 'inr', 'bilirubin', 'platelets')
union all by name
select subject_id, ref, charttime as done_at, vital as kind, result from {{ ref('vital_signs') }}
union all by name
select
    subject_id,
    refs as ref,
    drawn_at as done_at,
    if(date_only, drawn_at + to_seconds(86399), null) as day_end,
    if(date_only, 'dated_culture', 'culture') as kind
from {{ ref('cultures') }}
where {{ matches(criteria, 'blood_culture', 'specimen') }}
