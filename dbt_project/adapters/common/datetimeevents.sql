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
    value,
    if(length(value) < 10, 'since its date has no day', null) as left_out,
    place
from {{ ref('bedside') }}
where home = 'datetimeevents' and bedside.left_out is null
