select
    subject_id,
    hadm_id,
    stay_id,
    case
        when finding in ('never_positive', 'managed') then 'yes'
        when finding in ('drug', 'bundle') and not any_positive then 'ambiguous'
        when finding in ('missed', 'drug', 'bundle') then 'no'
        else 'lack_of_data'
    end as verdict,
    case finding
        when 'uncharted' then 'The stay has no delirium screen and no sedation score.'
        when 'not_due' then 'The stay ended before a screen was due.'
        when 'missed' then format('Days that lacked a screen: {} of {}.', missed_days, days)
        when 'never_positive' then 'Every day that allowed a screen had one, and none was positive.'
        else if(any_positive, 'After the first positive screen, ', 'After a disputed screen, ') || case finding
            when 'drug' then 'a drug that causes delirium was ' || if(one_occasion, 'given late, once.', 'not stopped in time.')
            when 'left' then 'the stay ended too soon to judge the care.'
            when 'unproven' then 'a drug that causes delirium was on order, and there is no eMAR.'
            else format('the drugs were stopped or absent, and {} of the 5 other elements were charted.', elements_met)
        end
    end as reason,
    finding in ('uncharted', 'not_due') as first_gate,
    -- A summary can excuse any departure. Features without a result may be a screen that was charted in part.
    -- The reason for a single dose is written in a nurse's note, which a source may lack.
    finding in ('uncharted', 'not_due', 'never_positive', 'managed', 'left')
    or (
        summary_refs is null and not {{ has_other_notes('hadm_id') }}
        and not hinted_excuse and only_unfinished is not true and not (finding = 'drug' and one_occasion)
    ) as settled,
    {
        'screen': [coalesce(daily_refs, [any_screen_ref]), first_refs],
        'sedation': unscreened_refs,
        'bundle': if(finding != 'missed', bundle_refs, null),
        'drug': if(finding != 'missed', coalesce(dose_ref, order_ref), null),
        'absent': case
            when finding in ('uncharted', 'not_due', 'missed') then 'screening'
            when finding = 'bundle' and had_family is not true then 'family'
        end
    } as evidence,
    { 'screens': screen_refs, 'positive': positive_refs, 'sedation': if(any_completed, null, rass_refs) } as row_sets,
    {
        'unscreened': case
            when finding in ('uncharted', 'not_due') then [intime, outtime]
            when finding = 'missed' then [missed_from, missed_to]
        end,
        'until_positive': if(
            finding in ('uncharted', 'not_due', 'missed'), null, [intime, if(any_positive, positive_at, outtime)]
        ),
        'too_late': if(finding != 'missed' and stop_by < audit_to, [stop_by, audit_to], null),
        'around_doses': if(finding = 'drug' and all_brief, around_doses, null)
    } as spans,
    {
        'short_stay': outtime < intime + {{ hours(criteria, 'short_stay_hours') }},
        'orders_decide': finding in ('unproven', 'managed') and has_emar is not true,
        'departure': finding in ('missed', 'drug', 'bundle'),
        'late_sedative': finding = 'drug' and any_sedative,
        'late_anticholinergic': finding = 'drug' and not any_sedative,
        'lacks_mobility': finding = 'bundle' and had_mobility is not true,
        'lacks_family': finding = 'bundle' and had_family is not true
    } as facts,
    case finding when 'missed' then missed_from when 'bundle' then positive_at else intime end as audit_start,
    case finding when 'missed' then missed_to when 'bundle' then audit_to else outtime end as audit_end
from decided
