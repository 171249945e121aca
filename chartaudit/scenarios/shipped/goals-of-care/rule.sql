select
    subject_id,
    hadm_id,
    case finding
        when 'talk' then 'yes'
        when 'silent' then 'no'
        when 'meeting' then 'ambiguous'
        else 'lack_of_data'
    end as verdict,
    case finding
        when 'no_summary' then 'The admission has no discharge summary.'
        when 'talk' then 'The summary has words that suggest a discussion.'
        when 'illness_unshown' then 'Neither a death nor a billing code suggests serious illness.'
        when 'only_ordered' then 'Palliative care was ordered, and no keyword in the summary shows a visit.'
        when 'meeting' then 'The summary mentions a family meeting, and no keyword gives its subject.'
        else 'No keyword in the summary suggests a discussion.'
    end as reason,
    finding = 'no_summary' and not {{ has_other_notes('hadm_id') }} as first_gate,
    finding = 'no_summary' and not {{ has_other_notes('hadm_id') }} as settled,
    {
        'illness': if(died, ref, diagnosis_ref),
        'discussion': summary_refs,
        'context': case finding when 'only_ordered' then order_ref when 'no_summary' then if(died, null, ref) end,
        'absent': if(finding = 'no_summary' and ref is not null, 'summary', null)
    } as evidence,
    {
        'summary': summary_refs,
        'other_notes': (
            select list(notes.ref) from {{ ref('admission_notes') }} as notes
            where notes.source = 'notes' and notes.hadm_id = decided.hadm_id
        ),
        'palliative_code': palliative_refs,
        'status_entries': status_refs
    } as row_sets,
    arrival as audit_start,
    departure as audit_end
from decided
