{{ config(materialized='view') }}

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
    coalesce(request, id) as linkorderid,
    -- The standard's categories say only where the patient was.
    if({{ says('category', '^(inpatient|outpatient|community)$') }}, 'Infusion', coalesce(category, 'Infusion')) as ordercategoryname,
    method as ordercategorydescription,
    left_out,
    place
from {{ ref('doses') }}
where is_icu_input
