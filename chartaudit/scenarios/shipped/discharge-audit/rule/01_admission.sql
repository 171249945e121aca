select subject_id, hadm_id, ref, arrival, departure from {{ ref('admission_windows') }}
where hadm_id in (select cases.hadm_id from {{ ref('cases') }} as cases)
