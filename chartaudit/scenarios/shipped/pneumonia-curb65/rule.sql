select
    subject_id,
    hadm_id,
    verdict,
    case
        when unshown then 'No emergency diagnosis shows pneumonia on arrival.'
        when place is null then 'No placement is recorded.'
        else format(
            'The score was {}, and the first placement was {}{}.',
            if(lowest = highest, cast(lowest as varchar), format('{} to {}', lowest, highest)),
            place,
            case
                when need_ref is not null then ', with a charted need for it'
                when quickened and place = 'intensive care' then ', after breathing had quickened'
                else ''
            end
        )
    end as reason,
    unshown or place is null as first_gate,
    case
        -- Pneumonia that is billed first probably caused the admission, though no table says when it began.
        when unshown then not was_imaged and billed_first is not true and not {{ has_other_notes('hadm_id') }}
        when pneumonia_ref is null or billed_ref is null then false
        when summary_refs is not null or {{ has_other_notes('hadm_id') }}
            then place is not null and at_floor = 'yes' and at_ceiling = 'yes'
        -- Whether another illness can need intensive care is a clinical judgment.
        when place = 'intensive care' and at_lowest = 'no' then not has_other_illness
        else true
    end as settled,
    {
        'pneumonia': coalesce(pneumonia_ref, billed_ref),
        'vitals': vital_refs,
        'urea': urea_ref,
        'confusion': [complaint_ref, verbal_ref],
        'placement': placement_ref,
        'reason': need_ref,
        'context': patient_ref,
        'absent': case when unshown then 'emergency_diagnosis' when urea is null then 'urea' end
    } as evidence,
    {
        'first_vitals': first_vital_refs, 'early_vitals': early_vital_refs,
        'first_urea': first_urea_refs, 'early_urea': early_urea_refs,
        'icu_placement': if(place = 'intensive care', placement_ref, null), 'summaries': summary_refs,
        'first_verbal': verbal_ref
    } as row_sets,
    {
        'first_days': [arrival, least(arrival + {{ hours(criteria, 'imaging_hours') }}, departure)],
        'until_settled_in': [arrival, placed_at + {{ hours(criteria, 'support_hours') }}],
        'until_placed': [arrival, placed_at]
    } as spans,
    {
        'diagnosed': pneumonia_ref is not null,
        'vitals_matter': score_counts and (place != 'a ward' or points[1] is not false or points[4] is not false),
        'urea_matters': score_counts and if(
            place = 'a ward',
            {{ threshold(criteria, 'too_high_for_ward') }} between but_for_urea + 1 and but_for_urea + others_missing + 2,
            but_for_urea < {{ threshold(criteria, 'fits_icu') }}
        ),
        'confusion_matters': score_counts and at_floor != at_ceiling,
        'support_explains': split_part(need_ref, ':', 1) in ('inputevents', 'procedureevents')
        and highest < {{ threshold(criteria, 'fits_icu') }},
        'icu_unexplained': score_counts and place = 'intensive care' and at_lowest != 'yes'
    } as facts,
    arrival as audit_start,
    least(scored_until, departure) as audit_end
from decided
