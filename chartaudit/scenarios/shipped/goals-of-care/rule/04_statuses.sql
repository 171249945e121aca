select subject_id, hadm_id, list(ref) as refs from {{ ref('code_statuses') }}
group by subject_id, hadm_id
