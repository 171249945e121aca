{{ config(materialized='view') }}

select
    subject_id,
    hadm_id,
    started as starttime,
    ended as stoptime,
    label as drug,
    code_system,
    code,
    -- The quantity of an order is what is dispensed, and no dose.
    quantity as form_val_disp,
    unit as form_unit_disp,
    route,
    place
from {{ ref('exposures') }}
where kind = 'order'
