select
    subject_id,
    hadm_id,
    case finding
        when 'done' then 'yes'
        when 'none' then 'no'
        when 'borderline' then 'ambiguous'
        else 'lack_of_data'
    end as verdict,
    case finding
        when 'no_stay' then 'The admission has no ICU stay with a start and an end.'
        when 'done' then 'A qualifying study is timed inside the first ICU stay.'
        when 'borderline' then 'A qualifying study is timed close to an end of the first ICU stay, and none inside it.'
        when 'open_order' then 'A qualifying order of the first ICU stay has no known outcome.'
        when 'no_reports' then 'The admission has no radiology reports, and its orders do not rule imaging out.'
        else 'No qualifying study is timed in or near the first ICU stay.'
    end as reason,
    finding = 'no_stay' as first_gate,
    -- Only a report's text tells whether images were made here, and what an unfamiliar exam was.
    case finding
        when 'no_stay' then true
        when 'done' then witnesses > 1
        when 'none' then coalesce(doubts, 0) = 0
        else false
    end as settled,
    {
        'stay': stay_refs,
        'study': study_ref,
        'context': case finding
            when 'borderline' then borderline_ref when 'open_order' then open_order_ref when 'none' then elsewhere_ref
        end,
        'absent': if(finding in ('open_order', 'no_reports', 'none'), 'study', null)
    } as evidence,
    {
        'stays': stay_refs, 'later_stays': later_refs, 'performed': performed_refs, 'orders': order_refs,
        'in_stay': in_stay_refs, 'other_stay': other_stay_refs, 'outside': outside_refs, 'addenda': addendum_refs,
        'studies': study_refs
    } as row_sets,
    {
        'stay': [intime, outtime],
        'inside': [intime + margin, outtime - margin],
        'borders': [[intime - margin, intime + margin], [outtime - margin, outtime + margin]],
        'after_stay': [outtime + margin, departure]
    } as spans,
    { 'timed_stay': finding != 'no_stay', 'open_order': finding = 'open_order' } as facts,
    coalesce(intime, arrival) as audit_start,
    coalesce(outtime, departure) as audit_end
from decided
