select
    subject_id,
    stay_id,
    hadm_id,
    case
        when finding = 'measure' then 'yes'
        when finding in ('left_early', 'silent') then 'no'
        else 'lack_of_data'
    end as verdict,
    case finding
        when 'no_visit' then 'No such emergency visit led to this admission.'
        when 'died' then 'The patient died in this admission.'
        when 'no_summary' then 'The admission has no discharge summary.'
        when 'anoxic' then 'Anoxic brain injury is coded.'
        when 'unconfirmed' then 'No opioid poisoning is coded.'
        when 'left_early' then 'The patient was discharged soon after the last naloxone.'
        when 'measure' then 'The summary has words that suggest a preventive measure.'
        when 'only_ordered' then 'A consultation was ordered, and no keyword in the summary shows a measure.'
        else 'No keyword in the summary suggests a preventive measure.'
    end as reason,
    finding in ('no_visit', 'died')
    or (finding = 'no_summary' and not {{ has_other_notes('hadm_id') }}) as first_gate,
    finding in ('no_visit', 'died') or (finding = 'no_summary' and not {{ has_other_notes('hadm_id') }}) as settled,
    {
        'overdose': poisoning_refs,
        'acute_care': [first_ref, last_ref],
        'measure': summary_refs,
        'context': [ref, if(finding = 'only_ordered', order_ref, null)],
        'absent': if(finding = 'no_summary', 'summary', null)
    } as evidence,
    {
        'summary': summary_refs,
        'other_notes': (
            select list(notes.ref) from {{ ref('admission_notes') }} as notes
            where notes.source = 'notes' and notes.hadm_id = decided.hadm_id
        ),
        'confirmation': confirmation_refs,
        'addiction_codes': addiction_refs,
        'ruled_out': if(finding in ('no_visit', 'died'), ref, null)
    } as row_sets,
    {
        'visit': [visit_start, visit_end],
        'last_hours': [if(against_advice, null, greatest(observed_from, arrival)), departure]
    } as spans,
    {
        'auditable': finding not in ('no_visit', 'died', 'no_summary'),
        'acute_care_in_doubt': left_early or still_slow,
        'only_ordered': finding = 'only_ordered'
    } as facts,
    arrival as audit_start,
    departure as audit_end
from decided
