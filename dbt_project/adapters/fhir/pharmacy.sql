{{ config(materialized='view') }}

select
    subject_id,
    hadm_id,
    id as pharmacy_id,
    starttime,
    stoptime,
    name as medication,
    code_system,
    code,
    status,
    if(length(authored) >= 10, authored, null) as entertime,
    route,
    frequency,
    place
from {{ ref('requests') }}
where left_out is null
