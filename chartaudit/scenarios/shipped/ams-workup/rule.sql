select
    subject_id,
    hadm_id,
    case
        when finding = 'complete' then 'yes'
        when finding in ('untested', 'unscanned') then 'no'
        else 'lack_of_data'
    end as verdict,
    case finding
        when 'no_summary' then 'There is no discharge summary.'
        when 'no_results' then 'The admission has no laboratory results.'
        when 'untested' then format('The tables show no result for: {}.', replace(array_to_string(gaps, ', '), '_', ' '))
        when 'unreported' then 'A CT was ordered, and no report accounts for it.'
        when 'unscanned' then 'No report shows a non-contrast head CT.'
        else 'The tables show the basic blood tests, a urinalysis and a scan of the head.'
    end as reason,
    finding = 'no_results'
    or (finding = 'no_summary' and not {{ has_other_notes('hadm_id') }}) as first_gate,
    summary_refs is null and not {{ has_other_notes('hadm_id') }} as settled,
    {
        'result': coalesce(result_refs, [summary_refs]),
        'head_ct': coalesce(scan_ref, summary_refs),
        'context': admission_ref,
        'absent': if(finding in ('unreported', 'unscanned'), 'head_ct', null)
    } as evidence,
    {
        'contrast_only': contrast_refs, 'other_reports': other_refs, 'plain_scans': plain_refs, 'open_orders': open_refs
    } as row_sets,
    {
        'summarised': summary_refs is not null,
        'unscanned': finding in ('unreported', 'unscanned'),
        'ammonia_due': has_liver_disease and not tells_ammonia,
        'cultures_due': febrile and not tells_culture,
        'eeg_due': had_seizure and not tells_eeg,
        'has_ammonia': not list_contains(gaps, 'ammonia'),
        'has_culture': cultured,
        'has_eeg': eeg_ordered,
        'ecg_due': not (tells_ecg or tells_recovery) and finding = 'complete'
    } as facts,
    arrival as audit_start,
    departure as audit_end
from decided
