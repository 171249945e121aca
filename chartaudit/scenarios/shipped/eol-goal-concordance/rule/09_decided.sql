select
    admission.*,
    goals.comfort_at,
    goals.refused_at,
    in_icu.died_there,
    admission.hadm_id in (
        select life_support.hadm_id from life_support
        where life_support.kind = 'intubation'
    ) as intubated,
    coalesce(goals.comfort_ref, goals.limit_ref) as goal_ref,
    coalesce(against_comfort.ref, against_refusal.ref) as departure_ref,
    -- A death in the ICU can be dated a day after the stay's end, so the place of such a death is in doubt.
    coalesce(goals.ever_comfort and in_icu.hadm_id is not null, false) as may_need_no_summary,
    case
        when admission.deathtime is null then 'no_death'
        when admission.summary_refs is null and not coalesce(goals.ever_comfort and in_icu.died_there, false)
            then 'no_summary'
        when against_comfort.ref is not null then 'against_comfort'
        when against_refusal.ref is not null then 'against_refusal'
        when goals.limit_ref is null and goal_in_summary.hadm_id is null then 'no_goal'
        else 'kept'
    end as finding
from admission
left join goals on admission.subject_id = goals.subject_id and admission.hadm_id = goals.hadm_id
left join against_comfort on admission.subject_id = against_comfort.subject_id and admission.hadm_id = against_comfort.hadm_id
left join against_refusal on admission.subject_id = against_refusal.subject_id and admission.hadm_id = against_refusal.hadm_id
left join in_icu on admission.subject_id = in_icu.subject_id and admission.hadm_id = in_icu.hadm_id
left join goal_in_summary on admission.subject_id = goal_in_summary.subject_id and admission.hadm_id = goal_in_summary.hadm_id
