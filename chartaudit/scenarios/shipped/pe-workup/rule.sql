select
    subject_id,
    hadm_id,
    case
        when finding = 'no_summary' then 'lack_of_data'
        when finding = 'no_category' then 'ambiguous'
        when finding in ('untested', 'worked_up') then 'yes'
        else 'no'
    end as verdict,
    case finding
        when 'no_summary' then 'There is no discharge summary.'
        when 'unmentioned' then 'No keyword for embolism is in the summary.'
        when 'untreated' then 'An embolism is billed, and no keyword for its treatment is in the summary.'
        when 'untested' then 'The summary mentions embolism, and no test was done.'
        when 'stalled' then 'A raised D-dimer was not followed by imaging.'
        when 'worked_up' then 'A test was done, and the summary has a keyword for a risk category.'
        else 'A test was done, and the summary has no keyword for a risk category.'
    end as reason,
    finding = 'no_summary' and not {{ has_other_notes('hadm_id') }} as first_gate,
    finding = 'no_summary' and not {{ has_other_notes('hadm_id') }} as settled,
    {
        'test': [d_dimer_ref, imaging_ref],
        'context': summary_refs,
        'absent': case finding
            when 'no_summary' then ['summary'] when 'unmentioned' then ['mention']
            when 'untested' then ['d_dimer', 'imaging'] when 'stalled' then ['imaging']
        end
    } as evidence,
    { 'd_dimer': d_dimer_ref } as row_sets,
    {
        'summary': summary_refs is not null,
        'not_imaged': mentioned and imaging_ref is null,
        'stopped_at_d_dimer': mentioned and interpreted and d_dimer_ref is not null and imaging_ref is null,
        'straight_to_imaging': finding = 'worked_up' and d_dimer_ref is null,
        'untreated': finding = 'untreated'
    } as facts,
    arrival as audit_start,
    departure as audit_end
from decided
