-- Each later stay in the first class that fits. It is `sure` if no summary could change that.
select
    *,
    case
        when gap_days < 0 then 'overlapping'
        when not in_window then 'late'
        when {{ matches(criteria, 'psychiatry', 'first_service') }} then 'not_inpatient'
        when
            {{ matches(criteria, 'observation', 'admission_type') }} and drg_ref is null
            and not {{ matches(criteria, 'observation_admit', 'admission_type') }} then 'not_inpatient'
        when always_planned then 'planned'
        when {{ matches(criteria, 'booked', 'admission_type') }} and not through_emergency and not acute then 'planned'
        when {{ matches(criteria, 'observation', 'admission_type') }} and became_inpatient is not true then 'doubtful'
        when (at_once and not through_emergency) or transferred_back then 'doubtful'
        else 'counts'
    end as class,
    case
        when may_be_later then false
        when class in ('overlapping', 'late') or always_planned then true
        when {{ matches(criteria, 'observation', 'admission_type') }} and not has_drgs then false
        when class = 'not_inpatient' then true
        when class = 'planned' and may_be_acute then false
        when class != 'planned' and (may_be_psychiatric or may_be_planned) then false
        when class != 'planned' and lacks_principal and not through_emergency then false
        -- A summary can show that a booked return was for a complication, or that a direct one was booked.
        when class = 'planned' then has_procedure and not has_notes
        else through_emergency or acute or not has_notes
    end as sure
from later_stays
