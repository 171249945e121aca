{% set criteria = ref('shared_criteria') %}

select
    emar.subject_id,
    emar.hadm_id,
    emar.ref,
    'emar' as recorded_in,
    cast(null as bigint) as itemid,
    coalesce(emar.medication, pharmacy.medication) as drug,
    pharmacy.route,
    emar.charttime as given_at,
    emar.charttime as ended_at,
    cast(null as double) as amount,
    cast(null as varchar) as unit,
    emar.emar_id,
    cast(null as bigint) as linkorderid
from {{ ref('stg_emar') }} as emar
left join {{ ref('stg_pharmacy') }} as pharmacy
    -- A few doses carry the pharmacy_id of another drug, from another admission.
    on emar.pharmacy_id = pharmacy.pharmacy_id and coalesce(emar.hadm_id = pharmacy.hadm_id, true)
where emar.event_txt in {{ matching_spellings(criteria, 'dose_given', 'event_txt', ref('stg_emar')) }}

union all

select
    inputs.subject_id,
    inputs.hadm_id,
    inputs.ref,
    'inputevents' as recorded_in,
    inputs.itemid,
    items.label as drug,
    inputs.ordercategoryname as route,
    inputs.starttime as given_at,
    inputs.endtime as ended_at,
    inputs.amount,
    inputs.amountuom as unit,
    null as emar_id,
    inputs.linkorderid
from {{ ref('stg_inputevents') }} as inputs
left join {{ ref('stg_d_items') }} as items on inputs.itemid = items.itemid
where inputs.amount > 0
