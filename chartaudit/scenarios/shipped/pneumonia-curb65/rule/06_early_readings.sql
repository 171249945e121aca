-- Each reading of the hours after arrival, beside the first of its kind.
with readings as (
    select subject_id, ref, recorded_in, charttime, vital as measure, result from {{ ref('vital_signs') }}
    union all
    select subject_id, ref, 'labevents' as recorded_in, charttime, 'urea' as measure, result from {{ ref('lab_results') }}
    where analyte = 'urea_nitrogen' and result is not null
    union all
    select subject_id, ref, 'chartevents' as recorded_in, charttime, 'verbal' as measure, valuenum as result
    from {{ ref('stg_chartevents') }}
    where {{ has_itemid(criteria, 'verbal') }} and valuenum is not null and not {{ matches(criteria, 'intubated', 'value') }}
)

select
    admission.hadm_id,
    readings.*,
    readings.measure in ('respiratory_rate', 'systolic', 'diastolic') as is_scored_vital,
    first_value(readings.result) over in_order as first_result,
    first_value(readings.ref) over in_order as first_ref
from admission
inner join readings
    on admission.subject_id = readings.subject_id and readings.charttime between admission.arrival and admission.scored_until
window in_order as (
    partition by admission.hadm_id, readings.measure
    order by readings.recorded_in != 'triage', readings.charttime, readings.ref
)
