-- A row with neither a route nor a stop time is a pharmacy charge.
select hadm_id, ref, drug, stoptime from {{ ref('stg_prescriptions') }}
where hadm_id in (select admission.hadm_id from admission) and (route is not null or stoptime is not null)
