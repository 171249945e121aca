select
    subject_id,
    hadm_id,
    stay_id,
    case finding
        when 'overlooked' then 'yes' when 'agree' then 'no' when 'unexplained' then 'ambiguous' else 'lack_of_data'
    end as verdict,
    case finding
        when 'died' then 'The patient died in hospital.'
        when 'no_summary' then 'The admission has no discharge summary.'
        when 'no_home_list' then 'The emergency stay has no home list for this admission.'
        when 'no_list' then 'No discharge list was found in the summary.'
        when 'overlooked' then format('The discharge list does not name {}, which ran to the last day.', overlooked)
        when 'unexplained' then format('Neither the discharge list nor the hospital course names {}.', unexplained)
        else 'The discharge list or the hospital course names each long-term home drug.'
    end as reason,
    settled,
    {
        'home_list': if(settled, null, home_ref),
        'inpatient_order': if(settled, null, order_ref),
        'discharge_list': if(settled, null, summary_refs),
        'context': if(settled, ref, null),
        'absent': case finding when 'no_summary' then 'summary' when 'no_home_list' then 'home_list' end
    } as evidence,
    { 'home_drugs': home_refs, 'summaries': summary_refs, 'an_order': order_ref } as row_sets,
    arrival as audit_start,
    departure as audit_end
from decided
