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
    finding in ('died', 'no_summary', 'no_home_list') as first_gate,
    settled,
    {
        'home_list': if(settled, null, home_ref),
        'inpatient_order': if(settled, null, order_ref),
        'discharge_list': if(settled, null, summary_refs),
        'context': if(settled, ref, null),
        'absent': case finding when 'no_summary' then 'summary' when 'no_home_list' then 'home_list' end
    } as evidence,
    {
        'home_drugs': home_refs,
        'summaries': summary_refs,
        'an_order': order_ref,
        'death': if(died, ref, null),
        'telling_doses': dose_refs,
        'telling_orders': dropped_order_refs
    } as row_sets,
    { 'visit': [visit_start, visit_end], 'last_day': [greatest(last_day_start, arrival), departure] } as spans,
    {
        'home_list_matters': finding not in ('died', 'no_summary', 'no_list'),
        'summary_matters': not died and home_ref is not null,
        'neither_list': finding = 'no_summary' and home_ref is null,
        'comparable': finding in ('overlooked', 'unexplained', 'agree'),
        'doses_tell': finding in ('overlooked', 'unexplained', 'agree') and has_emar,
        'orders_tell': finding in ('overlooked', 'unexplained', 'agree') and not has_emar,
        'dropped_and_given': finding = 'overlooked'
    } as facts,
    arrival as audit_start,
    departure as audit_end
from decided
