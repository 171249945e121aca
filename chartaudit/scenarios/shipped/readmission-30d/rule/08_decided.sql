select
    index_stay.*,
    imaged.* exclude (subject_id, hadm_id),
    returns.* exclude (subject_id, hadm_id),
    follow_up.follow_up_refs,
    seen.ref as last_ref,
    epoch(seen.last_seen - index_stay.dischtime) / 86400 as followed_days,
    case
        when index_stay.died then 'died'
        when index_stay.dischtime is null then 'no_discharge'
        when index_stay.icu_ref is null then 'no_icu'
        when imaged.imaging_ref is null then 'no_imaging'
        when returns.overlap_ref is not null then 'overlap'
        when returns.counted_ref is not null then 'readmitted'
        when returns.doubtful_gap is not null then 'doubtful'
        when seen.last_seen >= index_stay.window_end then 'stayed_out'
        else 'lost'
    end as finding
from index_stay
left join imaged on index_stay.subject_id = imaged.subject_id and index_stay.hadm_id = imaged.hadm_id
left join returns on index_stay.subject_id = returns.subject_id and index_stay.hadm_id = returns.hadm_id
left join follow_up on index_stay.subject_id = follow_up.subject_id and index_stay.hadm_id = follow_up.hadm_id
left join {{ ref('last_records') }} as seen on index_stay.subject_id = seen.subject_id
