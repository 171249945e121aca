select
    billed.subject_id,
    billed.hadm_id,
    cast(min(billed.chartdate) as timestamp) as procedure_time
from {{ ref('stg_procedures_icd') }} as billed
where
    billed.chartdate is not null
    and {{ has_code(criteria, 'operation', 'billed') }}
    and not {{ has_code(criteria, 'minor', 'billed') }}
    and billed.hadm_id in (
        select services.hadm_id from {{ ref('stg_services') }} as services
        where {{ matches(criteria, 'surgical_service', 'services.curr_service') }}
    )
group by billed.subject_id, billed.hadm_id
