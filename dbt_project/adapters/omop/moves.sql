with moves as (
    select
        visits.person_id as subject_id,
        visits.hadm_id,
        null as stay_id,
        'detail-' || details.id as move_id,
        details.kind,
        details.careunit,
        details.intime,
        details.outtime,
        details.place
    from {{ ref('details') }} as details
    inner join {{ ref('visits') }} as visits on details.visit = visits.id
    where visits.kind = 'admission' and details.kind in ('ward', 'icu', 'emergency')

    union all

    select
        person_id as subject_id,
        hadm_id,
        id as stay_id,
        id as move_id,
        standard_kind as kind,
        if(standard_kind = 'icu', 'Intensive Care Unit', 'Emergency Department') as careunit,
        started as intime,
        ended as outtime,
        place
    from {{ ref('visits') }}
    where kind = 'emergency' or standard_kind = 'icu'
)

select
    *,
    {{ clock('intime') }} as began,
    {{ clock('outtime') }} as ended,
    cast(null as varchar) as arrived_by,
    cast(null as varchar) as left_for
from moves
