-- A chart has no flowsheet outside the ICU and the emergency department, so a ward's readings are here too.
select
    subject_id,
    charttime as chartdate,
    row_number() over (partition by subject_id, cast(taken as date), code order by taken, place) as seq_num,
    concat(if(code in ('29463-7', '3141-9', '3025315'), 'Weight', coalesce(label, code)), ' (' || unit || ')') as result_name,
    value as result_value,
    place
from {{ ref('bedside') }}
where home = 'omr' and left_out is null

union all by name

-- A visit shows that the patient was still being seen.
select subject_id, day as chartdate, 'Visit' as result_name, type as result_value, place from {{ ref('clinic_visits') }}
