-- A chart has no flowsheet outside the ICU and the emergency department, so a ward's readings are here too.
with readings as (
    select
        *,
        case
            when code not in ('29463-7', '3141-9', '3025315') then null
            when lower(unit) = 'kg' then round(valuenum / 0.45359237, 1)
            when lower(unit) in ('[lb_av]', 'lb', 'lbs') then valuenum
        end as pounds
    from {{ ref('bedside') }}
    where home = 'omr' and left_out is null
)

select
    subject_id,
    charttime as chartdate,
    row_number() over (partition by subject_id, cast(taken as date), code order by taken, place) as seq_num,
    case
        when pounds is not null and code is not null then 'Weight (Lbs)'
        else concat(coalesce(label, code), ' (' || unit || ')')
    end as result_name,
    if(result_name = 'Weight (Lbs)', {{ number_text('pounds') }}, value) as result_value,
    place
from readings

union all by name

-- A visit shows that the patient was still being seen.
select subject_id, day as chartdate, 'Visit' as result_name, type as result_value, place from {{ ref('clinic_visits') }}
