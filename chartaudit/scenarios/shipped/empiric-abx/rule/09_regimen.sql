-- One row a case: the empiric drugs, and those that are too broad for every isolate.
with by_drug as (
    select
        subject_id, hadm_id, agent, empiric_ref, last_dose, last_ref, ordered_until, later_refs, dispensed,
        bool_and(too_broad and maybe_used) as too_broad
    from activity
    group by all
)

select
    subject_id,
    hadm_id,
    bool_or(too_broad) as needs_narrowing,
    bool_or(dispensed) as cabinet_recorded,
    max(last_dose) filter (too_broad) as last_broad_dose,
    arg_max(agent, (last_dose, agent)) filter (too_broad and last_dose is not null) as last_broad_agent,
    max(ordered_until) filter (too_broad) as broad_order_end,
    string_agg(agent, ', ' order by agent) filter (empiric_ref is not null) as empiric_agents,
    list(empiric_ref) as empiric_refs,
    list(last_ref) filter (too_broad and last_ref is not null) as last_broad_refs,
    list([later_refs, [last_ref]]) as later_refs
from by_drug
group by subject_id, hadm_id
