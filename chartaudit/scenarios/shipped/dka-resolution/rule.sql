select
    subject_id,
    hadm_id,
    stay_id,
    case
        when finding = 'resolved' then 'yes'
        when finding in ('breach', 'persisted') then 'no'
        when finding = 'obscured' then 'ambiguous'
        else 'lack_of_data'
    end as verdict,
    case if(finding = 'breach', breach, finding)
        when 'unconfirmed' then 'The results around ICU admission do not confirm ketoacidosis.'
        when 'dextrose' then 'Insulin continued without dextrose after glucose had come down.'
        when 'low_potassium' then 'Insulin was given while potassium was known to be low.'
        when 'replacement' then 'A low potassium was not replaced in time.'
        when 'overlap' then 'The insulin infusion ended without enough subcutaneous overlap.'
        when 'persisted' then format('It had not resolved by the draw at {:.1f} hours.', hours_in)
        when 'unmeasured' then 'No draw shows whether it resolved in time.'
        when 'no_infusion' then 'The ICU charted no insulin infusion.'
        when 'unseen' then 'The records cannot show whether a step of treatment was taken.'
        when 'resolved' then format('It had resolved at {:.1f} hours, with no breach.', hours_in)
        else format('Acidosis persisted at {:.1f} hours, beside a rising creatinine.', hours_in)
    end as reason,
    finding = 'unconfirmed' as first_gate,
    -- A summary can excuse a breach, and any note can report a complication.
    case
        when finding = 'breach'
            then
                (summary_refs is null and not {{ has_other_notes('hadm_id') }} and doubtful is not true)
                or (not passes and glucose_fell is not true) is true
        when finding = 'persisted'
            then glucose_fell is not true or (summary_refs is null and not {{ has_other_notes('hadm_id') }} and not has_report)
        when finding = 'unseen' then summary_refs is null and not {{ has_other_notes('hadm_id') }}
        else true
    end as settled,
    {
        'diagnosis': if(finding = 'unconfirmed', outset_refs, [[acidosis_ref], ketosis_refs]),
        'marker': if(finding != 'unconfirmed', draw_refs, null),
        'treatment': case
            when finding != 'unconfirmed'
                then [first_infusion_ref, last_infusion_ref, dextrose_ref, overlap_ref, replacement_ref, dose_ref]
        end,
        'context': case
            when finding = 'obscured' then [first_creatinine_ref, last_creatinine_ref]
            when finding in ('breach', 'unseen') then [result_ref]
        end,
        'absent': case
            when finding in ('unconfirmed', 'unmeasured') then 'chemistry'
            when finding = 'no_infusion' then 'infusion'
            when finding in ('breach', 'unseen') and breach != 'low_potassium' then breach
        end
    } as evidence,
    {
        'markers': marker_refs, 'glucose': glucose_refs, 'acid_base': acid_base_refs,
        'ketones': if(ever_cleared, ketone_refs, null),
        'breach': if(seen, [result_ref, dose_ref], null),
        'persisting': if(not passes, draw_refs, null)
    } as row_sets,
    {
        'outset': [intime - {{ hours(criteria, 'before_hours') }}, intime + {{ hours(criteria, 'after_hours') }}],
        'insulin_alone': [
            if(infused_from < intime, intime, infused_from),
            least(window_end, if(dextrose_from > infused_from, dextrose_from, infused_until))
        ],
        'dextrose_due': [breached_at - {{ hours(criteria, 'dextrose_hours') }}, if(breach = 'dextrose', breached_at, null)],
        'overlap_due': [intime, if(breach = 'overlap', breached_at - {{ hours(criteria, 'overlap_hours') }}, null)]
    } as spans,
    {
        'confirmed': finding != 'unconfirmed',
        'no_acidosis': acidosis_ref is null,
        'only_acidosis': acidosis_ref is not null and ketosis_refs is null,
        'draws_decide': finding in ('persisted', 'unmeasured', 'obscured'),
        'breach_decides': finding = 'breach' and passes is not false,
        'one_breach_decides': finding = 'breach' and passes is not false and kinds_of_breach = 1,
        'may_be_obscured': finding in ('persisted', 'obscured') and glucose_fell
    } as facts,
    if(finding = 'unconfirmed', intime - {{ hours(criteria, 'before_hours') }}, intime) as audit_start,
    if(finding = 'unconfirmed', intime + {{ hours(criteria, 'after_hours') }}, window_end) as audit_end
from decided
