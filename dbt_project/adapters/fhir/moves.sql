with moves as (
    select
        encounters.patient as subject_id,
        encounters.hadm_id,
        null as stay_id,
        encounters.id || '@' || places.number as move_id,
        coalesce(places.kind, 'ward') as kind,
        places.name as careunit,
        places.intime,
        places.outtime,
        null as arrived_by,
        null as left_for,
        places.place
    from {{ ref('encounter_locations') }} as places
    inner join {{ ref('encounters') }} as encounters on places.encounter = encounters.id
    where encounters.kind in ('admission', 'part') and not places.dangles and length(places.intime) >= 10

    union all by name

    select
        patient as subject_id,
        hadm_id,
        id as stay_id,
        id as move_id,
        kind,
        coalesce(careunit, if(kind = 'icu', 'Intensive Care Unit', 'Emergency Department')) as careunit,
        started as intime,
        ended as outtime,
        upper(coalesce(admitted_from.label, admitted_from.code)) as arrived_by,
        upper(coalesce(discharged_to.label, discharged_to.code)) as left_for,
        place
    from {{ ref('encounters') }}
    where kind in ('icu', 'emergency')
)

select
    * replace (if(length(outtime) >= 10, outtime, null) as outtime),
    {{ clock('intime') }} as began,
    {{ clock('outtime') }} as ended
from moves
