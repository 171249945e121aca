select
    cases.*,
    stays.intime,
    stays.outtime,
    screening.* exclude (stay_id),
    screen_results.* exclude (stay_id),
    sedation_scores.rass_refs,
    episode.stop_by,
    episode.audit_to,
    coalesce(bundle.elements, 0) as elements_met,
    bundle.had_mobility,
    bundle.had_family,
    bundle.bundle_refs,
    late_doses.dose_ref,
    late_doses.one_occasion,
    late_doses.around_doses,
    late_doses.all_brief,
    late_doses.any_sedative,
    unproven_orders.order_ref,
    (emar.first_entry <= episode.audit_to and emar.last_entry >= episode.stop_by) as has_emar,
    admission.summary_refs,
    hinted_excuses.hadm_id is not null as hinted_excuse,
    case
        when screen_refs is null and rass_refs is null then 'uncharted'
        when
            any_completed is not true and stays.outtime < stays.intime + {{ hours(criteria, 'short_stay_hours') }}
            then 'not_due'
        when missed_days > 0 then 'missed'
        when screen_results.positive_at is null then 'never_positive'
        when dose_ref is not null then 'drug'
        when stays.outtime < screen_results.positive_at + {{ hours(criteria, 'observed_hours') }} then 'left'
        when elements_met < {{ threshold(criteria, 'elements') }} then 'bundle'
        when order_ref is not null then 'unproven'
        else 'managed'
    end as finding
from {{ ref('cases') }} as cases
left join stays on cases.subject_id = stays.subject_id and cases.hadm_id = stays.hadm_id and cases.stay_id = stays.stay_id
left join {{ ref('admission_windows') }} as admission on stays.hadm_id = admission.hadm_id
left join {{ ref('emar_coverage') }} as emar on stays.hadm_id = emar.hadm_id
left join hinted_excuses on stays.hadm_id = hinted_excuses.hadm_id
left join screening on stays.stay_id = screening.stay_id
left join screen_results on stays.stay_id = screen_results.stay_id
left join sedation_scores on stays.stay_id = sedation_scores.stay_id
left join episode on stays.stay_id = episode.stay_id
left join bundle on stays.stay_id = bundle.stay_id
left join late_doses on stays.stay_id = late_doses.stay_id
left join unproven_orders on stays.stay_id = unproven_orders.stay_id
