-- The first unit after the emergency department. Observation and brief stops count only if there is no other.
select
    moves.subject_id,
    moves.hadm_id,
    moves.ref as placement_ref,
    moves.intime as placed_at,
    case
        when {{ matches(criteria, 'step_down', 'moves.careunit') }} then 'step-down'
        when {{ matches(criteria, 'intensive', 'moves.careunit') }} then 'intensive care'
        else 'a ward'
    end as place
from {{ ref('stg_transfers') }} as moves
inner join {{ ref('cases') }} as cases on moves.subject_id = cases.subject_id and moves.hadm_id = cases.hadm_id
where moves.careunit is not null and not {{ matches(criteria, 'not_a_placement', 'moves.careunit') }}
qualify row_number() over (
    partition by moves.hadm_id
    order by
        {{ matches(criteria, 'observation', 'moves.careunit') }},
        coalesce(moves.outtime < moves.intime + {{ minutes(criteria, 'brief_minutes') }}, false),
        moves.intime,
        moves.ref
) = 1
