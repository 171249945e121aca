select
    episodes.*,
    course.* exclude (episode),
    treatment_given.* exclude (episode),
    warnings.* exclude (episode),
    checks.checked_at,
    unsafe_insulin.glucose_ref,
    unsafe_insulin.around_insulin,
    unsafe_insulin.since_glucose,
    in_surgery.ref as surgery_ref,
    unsafe_insulin.episode is not null as lacks_dextrose,
    anchor >= {{ threshold(criteria, 'severe') }} as is_severe,
    anchor < {{ threshold(criteria, 'moderate') }} as is_mild,
    is_severe and had_calcium is not true as lacks_calcium,
    if(is_severe, had_fast is not true, not is_mild and lowered_at is null) as lacks_lowering,
    -- A worse result before the anchor raises no doubt if the window holds all that its grade requires.
    earlier is not null
    and if(earlier >= {{ threshold(criteria, 'severe') }}, had_calcium and had_fast, lowered_at is not null) is not true
        as follows_worse,
    normal_at is not null or anchor - lowest > {{ threshold(criteria, 'response_fall') }} as responded,
    surgery_ref is not null or left_at < window_end or (in_icu.episode is null and not has_emar) as unobserved
from episodes
left join course on episodes.episode = course.episode
left join check_after_treatment as checks on episodes.episode = checks.episode
left join treatment_given on episodes.episode = treatment_given.episode
left join warnings on episodes.episode = warnings.episode
left join unsafe_insulin on episodes.episode = unsafe_insulin.episode
left join in_surgery on episodes.episode = in_surgery.episode
left join in_icu on episodes.episode = in_icu.episode
