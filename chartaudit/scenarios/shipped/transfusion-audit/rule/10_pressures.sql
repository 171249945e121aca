with readings as (
    select
        units.unit_ref,
        vitals.ref,
        vitals.vital,
        vitals.charttime,
        (vitals.vital = 'systolic' and vitals.result < {{ threshold(criteria, 'low_systolic') }})
        or (vitals.vital = 'mean_pressure' and vitals.result < {{ threshold(criteria, 'low_mean') }}) as low
    from units
    inner join {{ ref('vital_signs') }} as vitals
        on
            units.subject_id = vitals.subject_id
            and vitals.charttime between units.started_at - {{ hours(criteria, 'sign_hours') }} and units.started_at
    where units.timed and vitals.vital in ('systolic', 'diastolic', 'mean_pressure', 'heart_rate')
)

select
    unit_ref,
    list(ref) as vital_refs,
    bool_or(vital != 'heart_rate') as watched,
    count(distinct charttime) filter (low) >= {{ threshold(criteria, 'low_times') }} as unstable,
    [arg_min(ref, (charttime, ref)) filter (low), arg_max(ref, (charttime, ref)) filter (low)] as low_refs
from readings
group by unit_ref
