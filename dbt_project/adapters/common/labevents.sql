{{ config(materialized='view') }}

select
    reading_id as labevent_id,
    subject_id,
    hadm_id,
    specimen_id,
    code_system,
    code,
    label,
    fluid,
    charttime,
    storetime,
    value,
    {{ result_number() }} as valuenum,
    unit as valueuom,
    low as ref_range_lower,
    high as ref_range_upper,
    flag,
    comments,
    left_out,
    place
from {{ ref('readings') }}
where is_lab
