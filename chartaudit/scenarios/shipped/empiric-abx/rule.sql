select
    subject_id,
    hadm_id,
    case
        when finding in ('narrowed', 'nothing_to_narrow') then 'yes'
        when finding in ('uncovered', 'late') then 'no'
        when finding = 'contaminant' then 'ambiguous'
        else 'lack_of_data'
    end as verdict,
    case finding
        when 'no_panel' then 'No blood culture has susceptibility results.'
        when 'contaminant' then format('A single set grew {}.', grown)
        when 'untimed' then 'The draw or its report has no time.'
        when 'uncovered' then format('Empiric drugs ({}) did not cover {}.', coalesce(empiric_agents, 'none'), grown)
        when 'late'
            then format(
                'A dose of {} was given {:.1f} hours after the report of {}.',
                last_broad_agent, date_diff('minute', reported_at, last_broad_dose) / 60, grown
            )
        when 'cover_unknown' then format('The record cannot show whether {} was covered.', grown)
        when 'left_early' then 'The stay ended while a broad drug was running.'
        when 'uncharted' then 'Doses were not charted when narrowing was due.'
        when 'narrowed' then format('Empiric drugs ({}) covered {}, and were narrowed in time.', empiric_agents, grown)
        else format('Empiric drugs ({}) covered {}, and none was too broad.', empiric_agents, grown)
    end as reason,
    finding = 'no_panel' as first_gate,
    case
        when finding in ('no_panel', 'contaminant', 'untimed') then true
        -- Only a clinician can say whether another organism justifies a broad drug, or needed cover itself.
        when finding = 'late' then summary_refs is null and not {{ has_other_notes('hadm_id') }} and not second_organism
        when finding in ('narrowed', 'nothing_to_narrow') then not mixed and not stain_unknown
        -- An emergency department that left no record may have given an active drug.
        when finding = 'uncovered' then summary_refs is null and not {{ has_other_notes('hadm_id') }} and first_hours_recorded
        else summary_refs is null and not {{ has_other_notes('hadm_id') }}
    end as settled,
    { 'culture': culture_refs, 'empiric': empiric_refs, 'narrowing': last_broad_refs } as evidence,
    {
        'panels': panel_refs,
        'later_doses': if(not uncovered and finding != 'cover_unknown' and last_broad_refs is not null, later_refs, null)
    } as row_sets,
    {
        'before_draw': [arrival, drawn_at],
        'near_draw': [
            greatest(arrival, drawn_at - {{ hours(criteria, 'second_set_hours') }}),
            least(departure, drawn_at + {{ hours(criteria, 'second_set_hours') }})
        ],
        'empiric': [greatest(arrival, empiric_start), empiric_end]
    } as spans,
    {
        'graded': finding not in ('no_panel', 'contaminant', 'untimed'),
        'contaminant': finding = 'contaminant',
        'covered': covered,
        'uncovered': finding = 'uncovered',
        'ran_late': ran_late,
        'late_dose_decides': finding = 'late',
        'left_early': finding = 'left_early'
    } as facts,
    audit_start,
    audit_end
from decided
