with requests as (
    select subject_id, ref, drug, starttime as requested_at from {{ ref('stg_prescriptions') }}
    union all
    select subject_id, ref, name as drug, charttime as requested_at from {{ ref('stg_pyxis') }}
)

select admission.subject_id, admission.hadm_id, list(requests.ref) as order_refs
from admission
inner join requests
    on
        admission.subject_id = requests.subject_id
        and requests.requested_at between admission.arrival and admission.first_day_end
where {{ matches(criteria, 'concentrate', 'requests.drug') }} or {{ matches(criteria, 'antidote', 'requests.drug') }}
group by admission.subject_id, admission.hadm_id
