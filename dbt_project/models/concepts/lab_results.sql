{% set criteria = ref('shared_criteria') %}

select
    labs.subject_id,
    labs.hadm_id,
    labs.ref,
    labs.specimen_id,
    labs.itemid,
    items.analyte,
    labs.charttime,
    labs.storetime,
    try_cast(labs.valuenum as decimal(18, 4)) as result,
    labs.value,
    labs.valueuom,
    labs.flag,
    labs.comments,
    specimens.ref as hemolysis_ref,
    -- De-identification masks some comments whole, and leaves the index.
    specimens.ref is not null or (
        {{ matches(criteria, 'hemolysed', 'labs.comments') }}
        and not {{ matches(criteria, 'not_hemolysed', 'labs.comments') }}
    ) as hemolysed
from {{ ref('stg_labevents') }} as labs
left join {{ ref('lab_items') }} as items on labs.itemid = items.itemid
left join {{ ref('hemolysed_specimens') }} as specimens
    on labs.subject_id = specimens.subject_id and labs.specimen_id = specimens.specimen_id
