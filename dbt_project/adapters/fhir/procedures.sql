with own as (
    select *, coalesce(timed, started) as began, {{ clock('coalesce(timed, started)') }} as done
    from {{ source('raw', 'procedure') }}
)

select
    own.patient as subject_id,
    {{ admission('own') }} as hadm_id,
    {{ stay('stay_id') }} as stay_id,
    own.began,
    own.ended,
    own.code.system as code_system,
    own.code.code,
    own.code.label,
    own.category,
    coalesce(own.code.system like 'icd%', false) as is_billed,
    coalesce(not is_billed and {{ stay('kind') }} = 'icu' and length(own.began) > 10, false) as in_icu,
    coalesce(
        {{ unusable('own', ['not-done', 'preparation']) }},
        case
            when coalesce(own.code.code, own.code.label) is null then 'since it has no code'
            when not is_billed and encounters.kind = 'emergency' then 'since it was done in the emergency department'
        end
    ) as left_out,
    own.place
from own
left join {{ ref('encounters') }} as encounters on own.encounter = encounters.id
{{ join_stay(ref('unit_stays'), 'own.patient', 'own.encounter', 'own.done') }}
