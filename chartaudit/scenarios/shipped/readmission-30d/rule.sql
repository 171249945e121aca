select
    subject_id,
    hadm_id,
    case finding
        when 'readmitted' then 'yes' when 'stayed_out' then 'no' when 'doubtful' then 'ambiguous' else 'lack_of_data'
    end as verdict,
    case finding
        when 'died' then 'The patient died in the index stay.'
        when 'no_discharge' then 'No discharge time is recorded.'
        when 'no_icu' then 'The index stay shows no ICU care.'
        when 'no_imaging' then 'The index stay shows no imaging.'
        when 'overlap' then 'Another admission was under way at the index discharge.'
        when 'readmitted' then format('An unplanned inpatient admission began {:.1f} days after discharge.', counted_gap)
        when 'doubtful' then format('A return after {:.1f} days may not be a new inpatient admission.', doubtful_gap)
        else format(
            'Returns in the window: {}, and none counts. Records end {:.1f} days after discharge.',
            coalesce(in_window, 0), coalesce(followed_days, 0)
        )
    end as reason,
    finding in ('died', 'no_discharge', 'no_icu', 'no_imaging') as first_gate,
    case
        when finding = 'readmitted' then surely_counts
        when finding = 'overlap' then surely_overlaps
        when finding in ('doubtful', 'stayed_out') then coalesce(all_sure, true)
        when finding = 'lost' then coalesce(all_sure, true) and has_labs
        when finding = 'no_imaging' then has_orders
        else true
    end as settled,
    {
        'index': ref,
        'eligibility': [icu_ref, imaging_ref],
        'readmission': if(finding = 'readmitted' and surely_counts, counted_ref, null),
        'follow_up': if(finding in ('stayed_out', 'lost') and last_ref != ref, last_ref, null),
        'context': [[overlap_ref, if(surely_counts, null, counted_ref), cause_ref, bill_ref], flatten(uncounted_refs)],
        'absent': case
            when finding = 'no_icu' then 'icu_stay'
            when finding = 'no_imaging' then 'imaging'
            when finding in ('stayed_out', 'lost') and coalesce(in_window, 0) = 0 then 'return'
        end
    } as evidence,
    {
        'index': [[ref], transfer_refs], 'index_stay': [stay_refs, imaging_refs, [patient_ref]],
        'outcome': ref, 'death_signs': if(died, [ref], death_code_refs), 'follow_up': follow_up_refs,
        'planned': planned_refs, 'other_returns': other_return_refs,
        'first_return': first_return_refs, 'later_admissions': later_refs, 'imaging': imaging_refs,
        'return_reason': deciding['reason_refs']
    } as row_sets,
    {
        'after_window': [window_end + interval 1 day, window_end + interval 1 year],
        'deciding_return': deciding['span'],
        'planned_returns': planned_stays,
        'booked_returns': booked_stays,
        'observed_returns': observed_stays
    } as spans,
    {
        'died': finding = 'died',
        'eligible': finding in ('readmitted', 'doubtful', 'stayed_out', 'lost'),
        'cannot_be_booked': coalesce(deciding['unbooked'] or surely_counts, false)
    } as facts,
    if(finding in ('no_icu', 'no_imaging'), arrival, dischtime) as audit_start,
    if(finding in ('no_icu', 'no_imaging'), departure, window_end) as audit_end
from decided
