with scanned as (
    select hadm_id from {{ ref('stg_poe') }}
    where transaction_type = 'New' and {{ matches(criteria, 'ct_order', 'order_subtype') }}
    union
    select hadm_id from {{ ref('stg_procedureevents') }}
    where {{ has_itemid(criteria, 'ct_scan') }}
    union
    select hadm_id from {{ ref('imaging_reports') }}
    where modality = 'ct' and not done_elsewhere
)

select distinct
    stays.subject_id,
    stays.hadm_id
from {{ ref('stg_icustays') }} as stays
inner join scanned on stays.hadm_id = scanned.hadm_id
