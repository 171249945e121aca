select
    subject_id,
    case
        when finding in ('declined', 'declined_in_clinic', 'replaced') then 'yes'
        when finding = 'steady' then 'no'
        when finding in ('too_few', 'too_short', 'unconfirmed') then 'lack_of_data'
        else 'ambiguous'
    end as verdict,
    case finding
        when 'too_few' then format('Admissions with enough creatinine results: {}.', coalesce(measured_stays, 0))
        when 'end_stage' then 'The patient had end-stage kidney disease from the start.'
        when 'replaced' then 'Long-term dialysis began, or a kidney was transplanted.'
        when 'too_short' then 'There are not two baselines far enough apart.'
        else
            format('Baseline eGFR went from {:.0f} to {:.0f}', first_egfr, latest_egfr)
            || if(outpatient_ref is null, '', format(', and was last {:.0f}', last_egfr))
            || case finding
                when 'declined' then '; the fall lasted.'
                when 'declined_in_clinic' then '; a steep fall after the latest baseline lasted.'
                when 'declined_since' then '; it fell only after the latest baseline.'
                when 'unconfirmed' then '; the fall may be acute.'
                when 'slipped' then '; it is much lower, in the same category.'
                when 'wasted' then '; wasting is billed.'
                when 'lighter' then format('; weight fell from {:.0f} to {:.0f} lb.', first_weight, latest_weight)
                else '.'
            end
    end as reason,
    finding = 'too_few' as first_gate,
    -- A summary can tell of wasting, or of dialysis that began elsewhere.
    finding in ('too_few', 'end_stage', 'replaced', 'declined', 'declined_in_clinic') or not has_notes as settled,
    {
        'patient': patient_ref,
        'baseline': if(latest_at > first_at, [first_ref, latest_ref], [earliest_ref, newest_ref]),
        'outpatient': outpatient_ref,
        'context': case
            when finding = 'too_few' then [admission_ref]
            when finding = 'end_stage' then [end_stage_ref]
            when finding = 'replaced' then replacement_refs
            when finding in ('declined', 'declined_since') then [turning_ref]
            when finding = 'declined_in_clinic' then [steep_ref]
            when finding = 'wasted' then [wasting_ref]
            when finding in ('lighter', 'steady') then weight_refs
        end
    } as evidence,
    { 'creatinine': creatinine_refs } as row_sets,
    {
        'each_admission': stay_spans,
        'through_first': [first_arrival, first_measured_end],
        'after_first': [first_measured_end, last_departure],
        'latest_baseline': list_filter(stay_spans, lambda stay: latest_at > first_at and latest_at between stay[1] and stay[2]),
        'compared': list_filter(
            stay_spans, lambda stay: first_at between stay[1] and stay[2] or latest_at between stay[1] and stay[2]
        ),
        'near_latest': [latest_at - {{ days(criteria, 'weight_days') }}, latest_at + {{ days(criteria, 'weight_days') }}],
        'after_last': [if(died, null, last_departure), last_departure + 2 * {{ days(criteria, 'lasting_days') }}]
    } as spans,
    {
        'one_admission': coalesce(len(stay_spans), 0) < {{ threshold(criteria, 'admissions') }},
        'too_few': finding = 'too_few',
        'end_stage': finding = 'end_stage',
        'replaced': finding = 'replaced',
        'has_series': finding not in ('too_few', 'end_stage', 'replaced', 'too_short')
    } as facts,
    first_arrival as audit_start,
    last_departure as audit_end
from decided
