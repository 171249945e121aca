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
    -- An answer on a scale starts with its score, as in "-4 Deep sedation".
    coalesce(valuenum, try_cast(regexp_extract(value, '^ *([+-]?\d)[ :-]+[A-Z]', 1) as double)) as valuenum,
    unit as valueuom,
    place
from {{ ref('bedside') }}
where home = 'chartevents' and left_out is null
