select
    subject_id,
    hadm_id,
    k_anchor_time,
    case
        when finding in ('responded', 'escalated') then 'yes'
        when finding in ('no_dextrose', 'no_calcium', 'not_lowered', 'no_response') then 'no'
        when finding = 'spurious' then 'ambiguous'
        else 'lack_of_data'
    end as verdict,
    if(finding = 'no_anchor', 'No usable raised potassium was drawn at that time.', format('Potassium was {:.1f}, ', anchor))
    || case finding
        when 'no_anchor' then ''
        when 'two_anchors' then format('and {:.1f} in the same draw.', rival_anchor)
        when 'unobserved' then 'and the patient was where drugs are not charted.'
        when 'no_dextrose' then 'and insulin was given without dextrose or a high glucose.'
        when 'spurious' then format('then {:.1f} with nothing given to lower it.', first_repeat)
        when 'no_calcium' then 'and no calcium was given in the window.'
        when 'not_lowered' then 'and nothing sufficient was given to lower it.'
        when 'no_response' then format('no repeat was under {:.1f}, and nothing more was done.', lowest)
        when 'unproven' then 'and no record can show whether an order was carried out.'
        when 'no_repeat' then 'and was not repeated in time.'
        when 'responded' then format('no required treatment was missing, and it fell to {:.1f}.', lowest)
        else format('no repeat was under {:.1f}, and treatment was stepped up.', lowest)
    end
    || if(needs_judgment and follows_worse, format(' It had been {:.1f} before the anchor.', earlier), '')
    || if(needs_judgment and later is not null, format(' A later result was {:.1f}.', later), '') as reason,
    finding in ('no_anchor', 'unobserved') as first_gate,
    -- A summary can excuse an omission, or tell of ECG changes that called for calcium.
    not needs_judgment
    and (
        (summary_refs is null and not {{ has_other_notes('hadm_id') }})
        or finding in ('no_anchor', 'two_anchors') or (verdict = 'yes' and had_calcium is true)
    ) as settled,
    {
        'anchor': anchor_refs,
        'treatment': cited_refs,
        'repeat': repeat_refs,
        'context': case
            when finding = 'unobserved' then [surgery_ref]
            when finding = 'no_dextrose' then [glucose_ref]
            when finding = 'unproven' then [unproven_ref]
            when finding = 'no_anchor' then [hemolysis_ref]
            when needs_judgment then [earlier_ref, later_ref]
        end,
        'absent': case
            when finding in ('no_anchor', 'no_repeat') then 'potassium'
            when finding = 'no_dextrose' then 'dextrose'
            when finding = 'no_calcium' then 'calcium'
            when finding in ('not_lowered', 'no_response', 'spurious') or given_refs is null then 'shifting'
        end
    } as evidence,
    {
        'anchor': anchor_refs, 'repeats': repeat_refs, 'same_day': same_day_refs,
        'given': given_refs, 'needed': if(is_mild and responded, null, given_refs)
    } as row_sets,
    {
        'at_anchor': [k_anchor_time, k_anchor_time],
        'treatment_window': if(anchored, [window_start, window_end], null),
        'untreated': case
            when finding = 'no_response' then [checked_at, escalation_end]
            when finding = 'spurious' then [window_start, least(window_end, repeated_at)]
            when finding in ('not_lowered', 'unobserved', 'unproven') and lacks_lowering then [window_start, window_end]
        end,
        'until_normal': if(anchored, [window_start, least(window_end, normal_at)], null),
        'around_insulin': if(finding = 'no_dextrose', around_insulin, null),
        'since_glucose': if(finding = 'no_dextrose', since_glucose, null),
        'for_repeat': case
            when finding in ('no_response', 'no_repeat') then [k_anchor_time, response_end]
            when finding in ('no_calcium', 'not_lowered') and coalesce(lowered_at > k_anchor_time, true)
                then [k_anchor_time, least(repeated_at, lowered_at, response_end)]
        end,
        'course': if(anchored, [
            if(is_severe or (had_calcium and had_fast), k_anchor_time, k_anchor_time - {{ hours(criteria, 'course_hours') }}),
            k_anchor_time + {{ hours(criteria, 'course_hours') }}
        ], null)
    } as spans,
    {
        'serum_anchor': anchored and serum_anchor,
        'removal_counts': finding = 'no_response' or (finding = 'not_lowered' and not is_severe),
        'calcium_missing': had_calcium is not true and (verdict = 'yes' or (lacks_calcium and finding != 'no_dextrose')),
        'had_calcium': had_calcium,
        'has_emar': has_emar,
        'fault': verdict in ('no', 'ambiguous')
    } as facts,
    k_anchor_time as audit_start,
    case finding when 'no_anchor' then k_anchor_time when 'no_repeat' then response_end else window_end end as audit_end
from decided
