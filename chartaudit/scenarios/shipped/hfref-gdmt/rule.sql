-- Words in the summary only sort cases for sampling. They settle none.
select
    subject_id,
    hadm_id,
    case finding when 'complete' then 'yes' when 'gap' then 'no' else 'lack_of_data' end as verdict,
    case finding
        when 'died' then 'The patient died in hospital.'
        when 'no_summary' then 'The admission has no discharge summary.'
        when 'no_list' then 'No discharge list was found in the summary.'
        when 'no_fraction' then 'No ejection fraction was found in the notes.'
        when 'not_reduced' then format('The last ejection fraction mentioned is {:g}%.', latest['fraction'])
        when 'gap' then format('At an ejection fraction of {:g}%, no drug or reason was found for: {}.', latest['fraction'], gaps)
        else format('At an ejection fraction of {:g}%, each class seems prescribed or excused.', latest['fraction'])
    end as reason,
    finding in ('died', 'no_summary') as settled,
    {
        'ejection_fraction': if(finding not in ('died', 'no_summary'), latest['ref'], null),
        'discharge_list': if(finding in ('gap', 'complete'), summary_ref, null),
        'context': if(finding in ('died', 'no_summary'), ref, null),
        'absent': case finding when 'no_summary' then 'summary' when 'no_fraction' then 'ejection_fraction' end
    } as evidence,
    { 'echo_notes': echo_refs } as row_sets,
    arrival as audit_start,
    departure as audit_end
from decided
