-- Each record of the first hours, with the deadlines that it meets and the signs that it shows.
with records as (
    select * from tests
    union all by name
    select * from drugs
    union all by name
    select * from fluids
    union all by name
    select subject_id, charttime as done_at, 'emar_entry' as kind from {{ ref('stg_emar') }}
    union all by name
    select subject_id, intime as done_at, 'icu' as kind from {{ ref('stg_icustays') }}
)

select
    arrival.hadm_id,
    records.*,
    records.done_at <= arrival.early_end as early,
    records.done_at <= arrival.later_end as in_bundle,
    records.done_at between arrival.time_zero and arrival.left_emergency as in_emergency,
    case records.kind
        when 'temperature'
            then result not between {{ threshold(criteria, 'hypothermia') }} and {{ threshold(criteria, 'fever') }}
        when 'heart_rate' then result > {{ threshold(criteria, 'fast_pulse') }}
        when 'respiratory_rate' then result > {{ threshold(criteria, 'fast_breathing') }}
        when 'white_cells'
            then result not between {{ threshold(criteria, 'low_white_cells') }} and {{ threshold(criteria, 'high_white_cells') }}
    end as inflamed,
    case records.kind
        when 'systolic' then result < {{ threshold(criteria, 'low_systolic') }}
        when 'mean_pressure' then result < {{ threshold(criteria, 'low_mean') }}
    end as low_pressure,
    case records.kind
        when 'lactate' then result > {{ threshold(criteria, 'raised_lactate') }}
        when 'creatinine' then result > {{ threshold(criteria, 'high_creatinine') }}
        when 'bilirubin' then result > {{ threshold(criteria, 'high_bilirubin') }}
        when 'platelets' then result < {{ threshold(criteria, 'low_platelets') }}
        when 'inr' then result > {{ threshold(criteria, 'high_inr') }}
        else low_pressure
    end as dysfunction,
    (records.done_at, records.ref) as place
from arrival
inner join records on arrival.subject_id = records.subject_id
where
    coalesce(records.day_end, records.done_at) >= arrival.time_zero - {{ hours(criteria, 'lead_hours') }}
    and records.done_at <= arrival.time_zero + {{ hours(criteria, 'suspicion_hours') }}
