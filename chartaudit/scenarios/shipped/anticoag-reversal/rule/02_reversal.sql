with doses as (
    select
        admission.subject_id,
        admission.hadm_id,
        doses.ref,
        doses.recorded_in,
        doses.given_at,
        case
            when {{ matches(criteria, 'concentrate', 'doses.drug') }} then 'concentrate'
            when {{ matches(criteria, 'antidote', 'doses.drug') }} then 'antidote'
            when {{ has_itemid(criteria, 'plasma', 'doses.itemid') }} then 'plasma'
        end as agent,
        row_number() over (
            partition by admission.subject_id, admission.hadm_id, agent, doses.recorded_in order by doses.given_at, doses.ref
        ) = 1 as is_first
    from admission
    inner join {{ ref('administrations') }} as doses
        on admission.subject_id = doses.subject_id and doses.given_at between admission.arrival and admission.first_day_end
    where agent is not null
)

select
    subject_id,
    hadm_id,
    min(given_at) as reversed_at,
    bool_or(agent != 'plasma') as specific_agent,
    list(ref) as given_refs,
    list(ref) filter (is_first) as first_refs
from doses
group by subject_id, hadm_id
