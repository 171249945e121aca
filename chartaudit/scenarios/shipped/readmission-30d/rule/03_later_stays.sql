-- Each other admission that ended after the index discharge.
select
    index_stay.subject_id,
    index_stay.hadm_id,
    other.* exclude (subject_id, hadm_id),
    epoch(other.admittime - index_stay.dischtime) / 86400 as gap_days,
    other.admittime between index_stay.dischtime and index_stay.window_end as in_window,
    other.admittime <= index_stay.dischtime + {{ hours(criteria, 'continuation_hours') }} as at_once,
    -- Some sources start a stay in the emergency department, so that its admission may be a day later.
    coalesce(other.admittime = other.emergency_arrival, false)
    and (at_once or (in_window and other.admittime + interval 1 day > index_stay.window_end)) as may_be_later,
    other.drg_ref is not null
    and date_diff('day', other.admittime, other.dischtime) >= {{ threshold(criteria, 'inpatient_midnights') }}
    and {{ matches(criteria, 'observation', 'other.admission_type') }} as became_inpatient,
    -- A stay that continues another can inherit its emergency visit.
    (other.emergency_arrival is not null or {{ matches(criteria, 'from_emergency', 'other.admission_location') }})
    and other.arrival > index_stay.admittime as through_emergency,
    {{ matches(criteria, 'to_hospital', 'index_stay.discharge_location') }}
    and {{ matches(criteria, 'from_hospital', 'other.admission_location') }} as transferred_back,
    coalesce(index_stay.summary_refs, other.summary_refs) is not null
    or {{ has_other_notes('index_stay.hadm_id') }} or {{ has_other_notes('other.hadm_id') }} as has_notes
from index_stay
inner join {{ ref('stays') }} as other
    on index_stay.subject_id = other.subject_id and index_stay.hadm_id != other.hadm_id
where other.departure > index_stay.dischtime
