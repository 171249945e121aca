select
    subject_id,
    hadm_id,
    stay_id,
    case finding
        when 'timed' then if(late, 'no', 'yes')
        when 'explained' then 'yes'
        when 'unexplained' then 'no'
        else 'lack_of_data'
    end as verdict,
    case finding
        when 'no_arrival' then 'The time of arrival is unknown.'
        when 'no_summary' then 'There is no discharge summary to give onset, occlusion or reasons.'
        when 'timed' then format('A thrombolytic was given {} minutes after arrival.', date_diff('minute', arrival, needle_at))
        when 'untimed' then 'A thrombolytic was ordered or billed, and no table times a dose.'
        when 'explained' then 'No thrombolytic is charted, and a code or a keyword suggests why.'
        else 'No thrombolytic is charted, and no code or keyword suggests why.'
    end as reason,
    finding = 'no_arrival'
    or (finding = 'no_summary' and not {{ has_other_notes('hadm_id') }}) as first_gate,
    finding = 'no_arrival'
    or (finding = 'no_summary' and not has_reports and not {{ has_other_notes('hadm_id') }}) as settled,
    {
        'arrival': arrival_ref,
        'needle': first_dose['ref'],
        'context': summary_refs,
        'absent': if(arrival is not null and needle_at is null, 'dose', null)
    } as evidence,
    {
        'arrival': arrival_ref,
        'doses': dose_refs,
        'bolus': if(first_dose['is_bolus'], first_dose['ref'], null),
        'late_bolus': if(first_dose['is_bolus'] and late, first_dose['ref'], null),
        'ordered_and_billed': if(thrombolysis_refs is not null, order_refs, null),
        'billed_thrombectomy': thrombectomy_refs,
        'billed': [thrombolysis_refs, thrombectomy_refs]
    } as row_sets,
    { 'first_hour': [arrival, needle_due] } as spans,
    {
        'treated': finding in ('timed', 'untimed'),
        'untimed': finding = 'untimed',
        'untreated': finding in ('explained', 'unexplained') and not summary_rules_out,
        'no_timely_dose': finding in ('untimed', 'unexplained') or (finding = 'timed' and late),
        'puncture_untold': thrombectomy_refs is not null and not summary_tells_puncture
    } as facts,
    arrival as audit_start,
    acute_end as audit_end
from decided
