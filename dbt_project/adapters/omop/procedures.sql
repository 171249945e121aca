with own as (
    select *, {{ clock('started') }} as done from {{ ref('coded_events') }}
    where not is_diagnosis
),

typed as (
    select type_id, bool_or(icd_system is not null) as is_billed from own
    group by type_id
)

select
    own.person_id as subject_id,
    own.hadm_id,
    {{ stay('stay_id') }} as stay_id,
    own.day,
    own.started,
    own.ended,
    own.code_system,
    own.code,
    own.label,
    coalesce(not typed.is_billed and {{ stay('kind') }} = 'icu' and own.done != cast(own.done as date), false) as in_icu,
    case
        when own.code is null then 'since it has no code'
        when not in_icu and own.code_system = 'mimic' then 'since it was charted, and is no billed procedure'
    end as left_out,
    own.place
from own
left join typed on own.type_id is not distinct from typed.type_id
{{ join_stay(ref('unit_stays'), 'own.person_id', 'own.visit_occurrence_id', 'own.done') }}
