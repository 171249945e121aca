select
    cases.subject_id,
    patients.ref as patient_ref,
    history.* exclude (subject_id),
    course.* exclude (subject_id),
    weight_change.* exclude (subject_id),
    case
        when coalesce(measured_stays, 0) < {{ threshold(criteria, 'admissions') }} then 'too_few'
        when end_stage_from <= first_measured then 'end_stage'
        when replaced_at > first_measured then 'replaced'
        when first_egfr is null or latest_at < first_at + {{ days(criteria, 'span_days') }} then 'too_short'
        when not latest_fallen and steep_for >= {{ days(criteria, 'lasting_days') }} then 'declined_in_clinic'
        when fallen_for >= {{ days(criteria, 'lasting_days') }} then if(latest_fallen, 'declined', 'declined_since')
        when latest_fallen and fallen_for is not null then 'unconfirmed'
        when slipped then 'slipped'
        when wasting_ref is not null then 'wasted'
        when latest_weight * 100 <= first_weight * (100 - {{ threshold(criteria, 'weight_percent') }}) then 'lighter'
        else 'steady'
    end as finding
from {{ ref('cases') }} as cases
left join {{ ref('stg_patients') }} as patients on cases.subject_id = patients.subject_id
left join history on cases.subject_id = history.subject_id
left join course on cases.subject_id = course.subject_id
left join weight_change on cases.subject_id = weight_change.subject_id
