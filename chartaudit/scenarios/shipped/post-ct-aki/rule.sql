select
    subject_id,
    hadm_id,
    case
        when finding = 'injured' then 'yes'
        when finding = 'steady' then 'no'
        when finding in ('dependent', 'already_rising', 'dip', 'masked') then 'ambiguous'
        else 'lack_of_data'
    end as verdict,
    case finding
        when 'no_scan' then 'No CT is shown to have been done.'
        when 'dependent' then 'The patient had end-stage kidney disease, or dialysis before the scan.'
        when 'no_baseline' then 'There is no baseline creatinine.'
        when 'already_rising' then format('Creatinine had risen from {:.1f} to {:.1f} before the scan.', recent_low, baseline)
        when 'dip' then format('Creatinine dipped to {:.1f} before the scan, then returned to {:.1f}.', baseline, peak)
        when 'masked' then 'Dialysis began in the window.'
        when 'too_few' then format('Draws in the window: {}, and none shows injury.', draws)
        else format('Creatinine was {:.1f} before the scan and peaked at {:.1f} after it.', baseline, peak)
    end || if(scan_in_doubt, ' An order suggests an earlier scan.', '') as reason,
    finding = 'no_scan' as first_gate,
    case
        when scan_in_doubt then false
        -- A summary can tell of a scan or a baseline that no table holds.
        when finding in ('no_scan', 'no_baseline') then summary_refs is null and not {{ has_other_notes('hadm_id') }}
        when finding in ('injured', 'already_rising', 'dip') then baseline_period = 'recent' and injured_by_rival
        else true
    end as settled,
    {
        'scan': scan_ref,
        'baseline': if(finding != 'dependent', baseline_ref, null),
        'follow_up': if(finding not in ('dependent', 'no_baseline'), window_refs, null),
        'context': case finding
            when 'dependent' then dependence_ref
            when 'already_rising' then recent_low_ref
            when 'dip' then lately['ref']
            when 'masked' then dialysis_ref
        end,
        'absent': case when finding = 'no_scan' then 'scan' when finding in ('no_baseline', 'too_few') then 'creatinine' end
    } as evidence,
    {
        'baseline': baseline_refs,
        'before_scan': before_refs,
        'in_window': window_refs,
        'end_stage': end_stage_ref,
        'dialysed': dialysed_before_ref
    } as row_sets,
    {
        'until_scan': [arrival, coalesce(scanned_at, departure)],
        'after_scan': [scanned_at, window_end],
        'week_to_baseline': [recent_start, if(baseline_period = 'recent', baseline_at, null)],
        'since_baseline': [
            case baseline_period
                when 'recent' then baseline_at
                when 'remote' then recent_start
                else admittime - {{ days(criteria, 'remote_days') }}
            end,
            scanned_at
        ]
    } as spans,
    {
        'scanned': scanned_at is not null,
        'any_scan_decides': scanned_at is not null and end_stage_ref is not null
    } as facts,
    case finding
        when 'no_scan' then arrival
        when 'no_baseline' then admittime - {{ days(criteria, 'remote_days') }}
        else scanned_at
    end as audit_start,
    case finding when 'no_scan' then departure when 'no_baseline' then scanned_at else window_end end as audit_end
from decided
