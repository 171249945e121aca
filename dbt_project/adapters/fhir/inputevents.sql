{{ config(materialized='view') }}

-- A change of rate starts a new entry at the moment that the last one ends. Together they are one bag.
with marked as (
    select *, if(given = lag({{ clock('ended') }}) over in_order and rate != lag(rate) over in_order, null, id) as opens
    from {{ ref('doses') }}
    where is_icu_input
    window in_order as (partition by subject_id, code, name, request order by given, id)
),

-- An input is given the patient's latest weight in the stay, or else the first.
weights as (
    select
        stay_id,
        taken,
        case when lower(unit) = 'kg' then valuenum when lower(unit) in ('[lb_av]', 'lb', 'lbs') then round(valuenum * 0.45359237, 1) end
            as kilograms
    from {{ ref('bedside') }}
    where code in ('29463-7', '3141-9', '226512', '224639') and kilograms > 0 and left_out is null
),

weighed as (
    select marked.*, coalesce(weights.kilograms, earliest.kilograms) as kilograms
    from marked
    asof left join weights on marked.stay_id = weights.stay_id and marked.given >= weights.taken
    left join (select stay_id, arg_min(kilograms, (taken, kilograms)) as kilograms from weights group by stay_id) as earliest
        on marked.stay_id = earliest.stay_id
)

select
    subject_id,
    hadm_id,
    stay_id,
    began as starttime,
    coalesce(ended, began) as endtime,
    code_system,
    code,
    name as label,
    dose as amount,
    dose_unit as amountuom,
    rate,
    rate_unit as rateuom,
    id as orderid,
    -- With no order to go by, a second bag cannot be told from the first at a new rate.
    if(
        request is null, null,
        last_value(opens ignore nulls) over (partition by subject_id, code, name, request order by given, id)
    ) as linkorderid,
    kilograms as patientweight,
    -- The standard's categories say only where the patient was.
    if({{ says('category', '^(inpatient|outpatient|community)$') }}, 'Infusion', coalesce(category, 'Infusion')) as ordercategoryname,
    method as ordercategorydescription,
    left_out,
    place
from weighed
