select
    subject_id,
    hadm_id,
    case finding
        when 'met' then 'yes'
        when 'missed' then 'no'
        when 'two_visits' then 'ambiguous'
        else 'lack_of_data'
    end as verdict,
    case finding
        when 'no_arrival' then 'The admission has no emergency stay.'
        when 'transferred' then 'The patient came from another hospital.'
        when 'left_early' then 'The stay ended before the bundle was due.'
        when 'two_visits' then 'The episode has two emergency stays.'
        when 'not_severe' then 'The first hours do not show severe sepsis.'
        when 'missed'
            then
                if(may_pass_sep1, 'Late from arrival, but perhaps not for SEP-1', 'Late, out of order or left out')
                || format(': {}.', elements)
        when 'unknown' then format('The record cannot show: {}.', elements)
        else format(
            'Every element was on time, with a broad-spectrum dose at minute {}.', date_diff('minute', time_zero, broad_at)
        )
    end as reason,
    finding in ('no_arrival', 'transferred') as first_gate,
    case
        when not is_graded then true
        -- Creatinine, bilirubin, platelets and INR can be abnormal for years.
        when finding in ('met', 'missed') and not plainly_acute then false
        when finding = 'met' then true
        when finding = 'missed' and may_pass_sep1 then false
        -- A summary can excuse a miss, give a volume, or tell of treatment elsewhere.
        else summary_refs is null and not {{ has_other_notes('hadm_id') }}
    end as settled,
    {
        'arrival': list_append(other_refs, visit_ref),
        'severity': if(is_graded, [[inflamed_ref, dysfunction_ref], still_low_refs], null),
        'antibiotic': [dose_ref, broad_ref],
        'element': [lactate_refs, [culture_ref], if(needs_fluid, list_append(fluid_refs, vasopressor_ref), null)],
        'context': if(finding in ('no_arrival', 'transferred', 'left_early'), admission_ref, null),
        'absent': [
            if(is_graded and lactate = 'missed', 'lactate', null),
            if(is_graded and culture = 'missed' and (culture_at is null or culture_at > early_end), 'blood_culture', null),
            if(is_graded and antibiotic != 'met', 'antibiotic', null)
        ]
    } as evidence,
    {
        'visit': visit_ref, 'other_visits': other_refs, 'timed': timed_refs, 'doses': dose_refs,
        'admission': admission_ref, 'timely_dose': if(antibiotic = 'met', broad_ref, null),
        'deciding_doses': if(
            lactate = 'met' and repeat_lactate = 'met' and fluid = 'met' and vasopressor = 'met' and culture_at <= early_end,
            dose_refs, null
        )
    } as row_sets,
    {
        'day_before': [time_zero - {{ hours(criteria, 'return_hours') }}, time_zero],
        'six_hours': [time_zero, later_end],
        'later_hours': [early_end, later_end],
        'lactate_due': if(lactate = 'met' and repeat_lactate = 'missed', [lactate_at, later_end], [time_zero, early_end]),
        'culture_due': [time_zero, least(early_end, dose_at)],
        'before_culture': [time_zero, if(culture = 'met', culture_at, null)],
        'antibiotic_due': [greatest(time_zero, if(culture = 'met', culture_at, null)), early_end]
    } as spans,
    -- One miss is enough for no, so an element decides only where no other was missed.
    {
        'no_visit': finding = 'no_arrival' and transferred is not true,
        'has_clock': finding not in ('no_arrival', 'transferred', 'left_early'),
        'lacks_only_signs': finding = 'not_severe' and suspected and dysfunction_ref is not null,
        'lacks_only_dysfunction': finding = 'not_severe' and suspected and has_signs,
        'graded': is_graded,
        'missed': finding = 'missed',
        'needs_fluid': needs_fluid,
        'lactate_decides': is_graded and misses = (lactate = 'missed')::int + (repeat_lactate = 'missed')::int,
        'culture_decides': is_graded and misses = (culture = 'missed')::int,
        'antibiotic_decides': is_graded and misses = (antibiotic = 'missed')::int,
        'fluid_decides': is_graded and needs_fluid and misses = (fluid = 'missed')::int,
        'vasopressor_decides': is_graded and still_low_refs is not null and misses = (vasopressor = 'missed')::int,
        'fluid_alone': is_graded and needs_fluid and (vasopressor_at <= later_end) is not true
    } as facts,
    time_zero as audit_start,
    early_end as audit_end
from decided
