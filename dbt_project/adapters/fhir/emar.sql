{{ config(materialized='view') }}

select
    subject_id,
    hadm_id,
    id as emar_id,
    pharmacy_id,
    began as charttime,
    name as medication,
    code_system,
    code,
    event as event_txt,
    if(event in ('Not Given', 'Hold Dose'), null, dose) as dose_given,
    if(dose_given is null, null, dose_unit) as dose_given_unit,
    route,
    rate as infusion_rate,
    rate_unit as infusion_rate_unit,
    left_out,
    place
from {{ ref('doses') }}
where not is_icu_input

union all by name

-- An entry has one time, so the end of an infusion is a second entry.
select
    subject_id,
    hadm_id,
    id || '-end' as emar_id,
    pharmacy_id,
    ended as charttime,
    name as medication,
    code_system,
    code,
    'Stopped' as event_txt,
    place
from {{ ref('doses') }}
where not is_icu_input and event = 'Started' and ended is not null and left_out is null
