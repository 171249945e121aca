with earliest as (
    select visits.subject_id, visits.hadm_id, visits.stay_id
    from {{ ref('stg_edstays') }} as visits
    inner join {{ ref('admission_windows') }} as stay on visits.hadm_id = stay.hadm_id
    where stay.summary_refs is not null
    qualify row_number() over (partition by visits.hadm_id order by visits.intime, visits.stay_id) = 1
)

select subject_id, hadm_id, stay_id
from earliest
where stay_id in (select home.stay_id from {{ ref('stg_medrecon') }} as home)
