-- The first row of vital signs after triage is often a copy of it.
with repeated as (
    select hadm_id, ref from early_readings
    where is_scored_vital
    group by hadm_id, ref
    having bool_and(result = first_result) or bool_or(ref = first_ref)
)

select
    early_readings.subject_id,
    early_readings.hadm_id,
    min(first_result) filter (measure = 'urea') as urea,
    min(first_result) filter (measure = 'respiratory_rate') as breaths,
    min(first_result) filter (measure = 'systolic') as systolic,
    min(first_result) filter (measure = 'diastolic') as diastolic,
    min(first_result) filter (measure = 'verbal') as verbal,
    max(result) filter (measure = 'respiratory_rate' and recorded_in = 'vitalsign') as fastest,
    min(first_ref) filter (measure = 'urea') as urea_ref,
    min(first_ref) filter (measure = 'verbal') as verbal_ref,
    list(distinct first_ref) filter (is_scored_vital) as vital_refs,
    list(distinct repeated.ref) as first_vital_refs,
    list(distinct early_readings.ref) filter (measure not in ('urea', 'verbal')) as early_vital_refs,
    list(early_readings.ref) filter (measure = 'urea' and result = first_result) as first_urea_refs,
    list(early_readings.ref) filter (measure = 'urea') as early_urea_refs
from early_readings
left join repeated on early_readings.hadm_id = repeated.hadm_id and early_readings.ref = repeated.ref
group by early_readings.subject_id, early_readings.hadm_id
