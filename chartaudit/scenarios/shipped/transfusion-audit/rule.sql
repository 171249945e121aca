select
    subject_id,
    hadm_id,
    case
        when finding in ('low', 'vasopressor', 'unstable', 'draining', 'fell') then 'yes'
        when finding = 'unjustified' then 'no'
        when finding = 'diluted' then 'ambiguous'
        else 'lack_of_data'
    end as verdict,
    case finding
        when 'no_units' then 'No red cells are charted.'
        when 'untimed' then 'An operating-room or recovery-room total of red cells has no time of administration.'
        when 'no_hemoglobin' then format('The unit of {} has no recent hemoglobin.', strftime(started_at, '%Y-%m-%d %H:%M'))
        when 'unjustified' then unit_text || ', and the tables show no reason.'
        when 'unwatched' then unit_text || ', and no blood pressure is charted before it.'
        when 'no_summary' then unit_text || ', and there is no summary to explain it.'
        when 'unconfirmed' then unit_text || ', and a billed reason cannot be confirmed.'
        when 'diluted' then unit_text || ', drawn after a large volume of fluid.'
        else format('Units under their limit: {}. Units with bleeding or instability: {}.', low_count, unit_count - low_count)
    end as reason,
    finding = 'no_units' as first_gate,
    case
        -- Auditors may differ on whether an injured liver or demand ischemia is a billed bleed or coronary syndrome.
        when finding = 'unjustified' then not has_note and arguable is not true
        when finding in ('unwatched', 'no_summary', 'unconfirmed', 'diluted') then not has_note
        else true
    end as settled,
    {
        'transfusion': cited_unit_ref,
        'pre_transfusion': cited_hemoglobin_ref,
        'limit': cited_limit_ref,
        'reason': cited_reason_refs,
        'context': case finding when 'unconfirmed' then [billed_ref] when 'diluted' then fluid_refs[:10] end,
        'absent': case finding when 'no_units' then 'red_cells' when 'no_hemoglobin' then 'hemoglobin' end
    } as evidence,
    {
        'paired': all_paired, 'before_unit': all_recent, 'above_limit': above_limit,
        'vitals': all_vitals, 'signs': all_signs, 'summary': summary_refs
    } as row_sets,
    {
        'since_low_draws': if(verdict != 'lack_of_data' or can_be_no, since_low_draws, null),
        'before_low_draws': before_low_draws,
        'since_draw': if(
            unexplained or finding = 'no_hemoglobin',
            [coalesce(drawn_at, started_at - {{ hours(criteria, 'hemoglobin_hours') }}), started_at], null
        ),
        'before_draw': if(unexplained, [greatest(drawn_at - {{ hours(criteria, 'trend_hours') }}, operated_by), drawn_at], null),
        'unit_signs': if(
            unexplained or finding = 'diluted', [started_at - {{ hours(criteria, 'sign_hours') }}, started_at], null
        ),
        'history': [least(first_billed_at, arrival), started_at],
        'until_unit': [arrival, started_at]
    } as spans,
    {
        'limit_matters': unexplained and limit_ref is null and result < {{ threshold(criteria, 'raised_limit') }},
        'cardiac_surgery': cardiac_ref is not null,
        'codes_decide': finding in ('unjustified', 'unconfirmed') and not source_has_notes
    } as facts,
    if(finding = 'no_hemoglobin', started_at - {{ hours(criteria, 'hemoglobin_hours') }}, arrival) as audit_start,
    if(finding = 'no_hemoglobin', started_at, departure) as audit_end
from decided
