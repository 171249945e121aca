-- The tables can show kidney injury. For the other classes this verdict is a guess for sampling, from billing codes.
select
    subject_id,
    hadm_id,
    procedure_time,
    case
        when finding in ('injured', 'billed') then 'yes'
        when finding = 'nothing_found' then 'no'
        when finding = 'already_rising' then 'ambiguous'
        else 'lack_of_data'
    end as verdict,
    case finding
        when 'no_admission' then 'The source has no such admission.'
        when 'no_operation' then 'No operation is billed on that date.'
        when 'injured' then format('Creatinine rose from {:.1f} before the operation to {:.1f} after it.', baseline, peak)
        when 'no_summary' then 'There is no discharge summary.'
        when 'billed' then 'A complication of a procedure is billed, which the notes must confirm.'
        when 'no_creatinine' then 'Creatinine is not shown both before and after the operation.'
        when 'already_rising' then format('Creatinine was already rising at {:.1f}, and went on to {:.1f}.', baseline, peak)
        else 'The tables show no kidney injury, and no complication of a procedure is billed.'
    end as reason,
    finding in ('no_admission', 'no_operation')
    or (finding = 'no_summary' and not {{ has_other_notes('hadm_id') }}) as first_gate,
    -- A summary can correct the date, and a result of the day itself may be the true baseline.
    finding = 'no_admission'
    or (finding = 'injured' and summary_refs is null and not {{ has_other_notes('hadm_id') }} and not has_unplaced_result)
        as settled,
    { 'operation': operation_ref, 'baseline': baseline_ref, 'complication': peak_ref } as evidence,
    {
        'baseline': baseline_refs,
        'before_operation': before_refs,
        'kidney_claim': if(baseline_ref is not null and kidneys_count, [injury_refs, injury_codes], null),
        'claim_without_baseline': if(baseline_refs is null, [after_refs, injury_codes], null),
        'claim_from_that_day': if(baseline_ref is null and has_unplaced_result, [after_refs, injury_codes], null),
        'other_signs': [other_codes, unit_refs]
    } as row_sets,
    {
        'in_hospital': stays,
        'after_discharge': [departure, period_end],
        'first_week': if(
            kidneys_count and not unsteady,
            [day_0 + interval 1 day, least(day_0 + {{ days(criteria, 'injury_day') }} + interval 1 day, departure)], null
        ),
        'since_baseline': if(
            kidneys_count and after_refs is not null,
            [coalesce(baseline_at, day_0 - {{ days(criteria, 'baseline_days') }}), day_0], null
        ),
        'week_to_baseline': if(finding = 'injured', [baseline_at - {{ days(criteria, 'steady_days') }}, baseline_at], null)
    } as spans,
    { 'operated': operation_ref is not null } as facts,
    day_0 - {{ days(criteria, 'baseline_days') }} as audit_start,
    if(baseline_refs is null, day_0 + interval 1 day, period_end) as audit_end
from decided
