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
    finding in ('died', 'no_summary') as first_gate,
    finding in ('died', 'no_summary') as settled,
    {
        'ejection_fraction': if(finding not in ('died', 'no_summary'), latest['ref'], null),
        'discharge_list': if(finding in ('gap', 'complete'), summary_ref, null),
        'context': if(finding in ('died', 'no_summary'), ref, null),
        'absent': case finding when 'no_summary' then 'summary' when 'no_fraction' then 'ejection_fraction' end
    } as evidence,
    { 'echo_notes': echo_refs, 'death': if(died, ref, null), 'patient': patient_ref } as row_sets,
    {
        'since_fraction': [coalesce(latest['noted_at'], first_arrival), departure],
        'since_potassium': [coalesce(potassium_at, arrival), departure],
        'since_creatinine': [coalesce(creatinine_at, arrival), departure]
    } as spans,
    {
        'listed': finding not in ('died', 'no_summary', 'no_list'),
        'fraction_elsewhere': finding not in ('died', 'no_summary', 'no_list') and latest['ref'] is distinct from summary_ref,
        'rests_on_reason': finding in ('gap', 'complete') and lacks_a_class,
        'results_could_excuse':
        finding in ('gap', 'complete') and lacks_only_class_3 and gaps in ('', 'mineralocorticoid antagonist'),
        'results_must_excuse': finding in ('gap', 'complete') and class_3_unexplained,
        'year_must_excuse': finding in ('gap', 'complete') and class_4_unexplained
    } as facts,
    arrival as audit_start,
    departure as audit_end
from decided
