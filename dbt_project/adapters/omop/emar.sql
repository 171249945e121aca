{{ config(materialized='view') }}

select
    subject_id,
    hadm_id,
    id as emar_id,
    started as charttime,
    label as medication,
    code_system,
    code,
    if(withheld, 'Not Given', 'Administered') as event_txt,
    if(withheld, null, quantity) as dose_given,
    if(withheld, null, unit) as dose_given_unit,
    route,
    place
from {{ ref('exposures') }}
where kind = 'dose'
