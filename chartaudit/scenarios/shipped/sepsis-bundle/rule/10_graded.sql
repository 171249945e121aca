-- Each element of the bundle is met, missed or unknown.
select
    arrival.*,
    severity.* exclude (subject_id, hadm_id),
    care.* exclude (subject_id, hadm_id),
    other_visits.refs as other_refs,
    if(needs_fluid, still_low.refs, null) as still_low_refs,
    weight * {{ threshold(criteria, 'fluid_per_kg') }} * (100 - {{ threshold(criteria, 'shortfall_percent') }}) as target,
    -- The target is in hundredths of a millilitre, which keeps the comparison exact.
    100 * (bolus_ml + if(icu_at <= later_end, coalesce(emergency_ml, 0), 0)) as volume,
    case
        when lactate_at <= early_end then 'met'
        when blank_lactate_at <= early_end then 'unknown'
        else 'missed'
    end as lactate,
    case
        when lactate_raised is not true or lactates > 1 then 'met'
        when blank_lactate_at > lactate_at and blank_lactate_at <= later_end then 'unknown'
        else 'missed'
    end as repeat_lactate,
    case
        when culture_at <= least(early_end, dose_at) then 'met'
        when culture_untimed then 'unknown'
        else 'missed'
    end as culture,
    case
        when broad_at <= early_end then 'met'
        when emar_in_use and not dose_uncharted then 'missed'
        else 'unknown'
    end as antibiotic,
    case
        when not needs_fluid then 'met'
        when volume >= target and (early_bolus or icu_at <= early_end and emergency_ml > 0) then 'met'
        when icu_at <= later_end and emergency_ml > 0 and volume + 100 * theatre_ml < target then 'missed'
        else 'unknown'
    end as fluid,
    case
        when still_low_refs is null or vasopressor_at <= later_end then 'met'
        when fluid != 'unknown' and not vasopressor_dispensed and (emar_in_use or icu_at <= later_end) then 'missed'
        else 'unknown'
    end as vasopressor
from arrival
left join severity on arrival.subject_id = severity.subject_id and arrival.hadm_id = severity.hadm_id
left join care on arrival.subject_id = care.subject_id and arrival.hadm_id = care.hadm_id
left join other_visits on arrival.subject_id = other_visits.subject_id and arrival.hadm_id = other_visits.hadm_id
left join still_low on arrival.subject_id = still_low.subject_id and arrival.hadm_id = still_low.hadm_id
