-- Every report, charted trip and order of radiology.
select
    subject_id,
    ref,
    note_id,
    'report' as source,
    charttime as timed_at,
    case
        when {{ matches(criteria, 'plain_film', 'exam') }} then 'plain'
        when done_elsewhere or {{ matches(criteria, 'not_a_study', 'exam') }} then 'other'
        when {{ matches(criteria, 'guided', 'exam') }} then 'guided'
        else modality
    end as kind
from {{ ref('imaging_reports') }}
union all by name
select
    subject_id,
    ref,
    'charted' as source,
    starttime as timed_at,
    case
        when {{ has_itemid(criteria, 'ct_scan') }} then 'ct'
        when {{ has_itemid(criteria, 'mri_scan') }} then 'mri'
        else 'other'
    end as kind
from {{ ref('stg_procedureevents') }}
where
    {{ has_itemid(criteria, 'ct_scan') }} or {{ has_itemid(criteria, 'mri_scan') }}
    or {{ has_itemid(criteria, 'other_trip') }}
union all by name
select
    subject_id,
    ref,
    'order' as source,
    ordertime as timed_at,
    case
        when {{ matches(criteria, 'ct_order', 'order_subtype') }} then 'ct'
        when {{ matches(criteria, 'mri_order', 'order_subtype') }} then 'mri'
        when {{ matches(criteria, 'guided_order', 'order_subtype') }} then 'guided'
        else 'other'
    end as kind,
    transaction_type = 'D/C' or discontinued_by_poe_id is not null as cancelled
from {{ ref('stg_poe') }}
where order_type = 'Radiology'
