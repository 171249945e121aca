select
    stays.*,
    course.* exclude (stay_id),
    deciding_draw.* exclude (stay_id),
    first_breach.* exclude (stay_id),
    glucose < {{ threshold(criteria, 'glucose') }} as glucose_fell,
    case
        when acidosis_ref is null or ketosis_refs is null then 'unconfirmed'
        when seen then 'breach'
        when not passes and (glucose_fell and kidney_injury) is not true then 'persisted'
        when passes is null then 'unmeasured'
        when first_infusion_ref is null then 'no_infusion'
        when breach is not null then 'unseen'
        when passes then 'resolved'
        else 'obscured'
    end as finding
from stays
left join course on stays.known_stay = course.stay_id
left join deciding_draw on stays.known_stay = deciding_draw.stay_id
left join first_breach on stays.known_stay = first_breach.stay_id
