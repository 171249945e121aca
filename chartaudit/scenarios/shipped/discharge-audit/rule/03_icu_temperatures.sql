-- A fever is not counted if a much lower, normal reading nearby disputes it.
with readings as (
    select
        admission.hadm_id,
        vitals.ref,
        vitals.charttime,
        vitals.result,
        min(vitals.result) over (
            partition by admission.hadm_id order by epoch(vitals.charttime) / 60
            range between {{ listed(criteria, 'dispute_minutes', 'number') or 0 }} preceding
            and {{ listed(criteria, 'dispute_minutes', 'number') or 0 }} following
        ) as lowest_nearby
    from admission
    inner join {{ ref('vital_signs') }} as vitals
        on admission.subject_id = vitals.subject_id and vitals.charttime between admission.arrival and admission.departure
    where vitals.vital = 'temperature' and vitals.recorded_in = 'chartevents'
)

select
    hadm_id,
    max(result) as peak,
    arg_max(ref, (result, ref)) as peak_ref,
    count(distinct charttime) filter (
        result > {{ threshold(criteria, 'fever') }}
        and lowest_nearby > least({{ threshold(criteria, 'fever') }}, result - {{ threshold(criteria, 'dispute_degrees') }})
    ) as fevers
from readings
group by hadm_id
