select
    subject_id,
    hadm_id,
    case
        when finding = 'nothing_amiss' then 'yes'
        when finding in ('undrained', 'resistant') then 'no'
        when finding = 'several' then 'ambiguous'
        else 'lack_of_data'
    end as verdict,
    case finding
        when 'no_summary' then 'The admission has no discharge summary.'
        when 'undrained' then 'A report seems to show a focus, and no drainage was ordered or billed.'
        when 'only_ordered' then 'A report seems to show a focus, and drainage was ordered but not billed.'
        when 'resistant' then 'A drug continued after an organism was reported resistant to it.'
        when 'several' then format('Cultures grew {} organisms, which may have different sources.', organisms)
        else 'The tables show no missed step.'
    end as reason,
    finding = 'no_summary' and not {{ has_other_notes('hadm_id') }} as first_gate,
    finding = 'no_summary' and not {{ has_other_notes('hadm_id') }} as settled,
    -- Only the summary can say which culture, report or procedure concerns the source.
    {
        'antibiotic': dose_ref,
        'source_control': if(order_refs is not null, summary_refs, null),
        'context': [work_up_ref, focus_ref, if(summary_refs is null, ref, null)]
    } as evidence,
    {
        'work_up': work_up_refs,
        'control_orders': order_refs,
        'control_records': control_refs,
        'doses': dose_refs,
        'procedures': procedure_refs
    } as row_sets,
    { 'past_deadline': [if(adjust_by < departure, adjust_by, null), least(adjust_by + interval 1 day, departure)] } as spans,
    {
        'summary': summary_refs is not null,
        'focus_drained': summary_refs is not null and drained and (focus_ref is not null or order_refs is not null),
        'focus_left': finding in ('undrained', 'only_ordered'),
        'turns_on_times': summary_refs is not null and organisms > 0 and finding not in ('undrained', 'only_ordered')
    } as facts,
    arrival as audit_start,
    departure as audit_end
from decided
