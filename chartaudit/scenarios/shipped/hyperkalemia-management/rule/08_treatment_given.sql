-- One row an episode: what was given, and what may have been.
select
    dose.episode,
    bool_or(given and in_window and kind = 'calcium') as had_calcium,
    bool_or(given and in_window and acts_fast) as had_fast,
    min(started_at) filter (given and in_window and lowers) as lowered_at,
    bool_or(given and lowers and begun_at > checks.checked_at) as escalated,
    bool_or(unproven and in_window and kind = 'calcium') as maybe_calcium,
    bool_or(unproven and in_window and kind = 'dextrose') as maybe_dextrose,
    bool_or(unproven and in_window and acts_fast) as maybe_fast,
    bool_or(unproven and in_window and lowers) as maybe_lowered,
    bool_or(unproven and lowers and ended_at > checks.checked_at) as maybe_escalated,
    min(ref) filter (unproven and (lowers or kind in ('calcium', 'dextrose'))) as unproven_ref,
    list(ref) filter (counts) as given_refs,
    list(ref order by started_at, ref) filter (counts and not is_repeated)[:30] as cited_refs
from treatments as dose
left join check_after_treatment as checks on dose.episode = checks.episode
group by dose.episode
