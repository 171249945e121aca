{{ config(materialized='view') }}

select
    subject_id,
    hadm_id,
    stay_id,
    code_system,
    code,
    label,
    category,
    charttime,
    storetime,
    valuenum as value,
    unit as valueuom,
    if(valuenum is null, 'since its volume is no number', null) as left_out,
    place
from {{ ref('bedside') }}
where home = 'outputevents' and bedside.left_out is null
