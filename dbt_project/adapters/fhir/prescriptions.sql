{{ config(materialized='view') }}

select
    subject_id,
    hadm_id,
    id as pharmacy_id,
    starttime,
    stoptime,
    name as drug,
    code_system,
    code,
    dose as dose_val_rx,
    dose_unit as dose_unit_rx,
    route,
    left_out,
    place
from {{ ref('requests') }}
