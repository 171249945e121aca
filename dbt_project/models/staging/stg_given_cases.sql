-- A case that names only an admission is still built with its patient's batch.
select given.* replace (coalesce(given.subject_id, admissions.subject_id) as subject_id)
from {{ source('study', 'given_cases') }} as given
left join {{ ref('stg_admissions') }} as admissions on given.hadm_id = admissions.hadm_id
where {{ in_batch('coalesce(given.subject_id, admissions.subject_id)') }}
