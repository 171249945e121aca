select admissions.subject_id, admissions.hadm_id
from {{ ref('stg_admissions') }} as admissions
where
    admissions.dischtime is not null
    and admissions.hadm_id in (select hadm_id from {{ ref('stg_icustays') }})
    and admissions.hadm_id in (
        select hadm_id from {{ ref('stg_poe') }}
        where {{ matches(criteria, 'imaging_order', 'order_type') }}
        union all
        select hadm_id from {{ ref('stays') }}
        where other_imaging_refs is not null
    )
