-- One row a case: when each element was done, and what called for it.
select
    subject_id,
    hadm_id,
    min(done_at) filter (kind = 'lactate' and result is not null) as lactate_at,
    list_sort(list(distinct done_at) filter (kind = 'lactate' and result is not null))[2] as repeat_at,
    arg_min(dysfunction, (done_at, -result)) filter (kind = 'lactate' and result is not null) as lactate_raised,
    count(distinct done_at) filter (kind = 'lactate' and result is not null and in_bundle) as lactates,
    min(done_at) filter (kind = 'lactate' and result is null) as blank_lactate_at,
    min_by(ref, place, 2) filter (kind = 'lactate') as lactate_refs,
    min(done_at) filter (kind = 'culture') as culture_at,
    count(*) filter (kind = 'dated_culture' and early) > 0 as culture_untimed,
    arg_min(split_part(ref, ' ', 1), place) filter (kind in ('culture', 'dated_culture')) as culture_ref,
    min(done_at) filter (kind = 'dose') as dose_at,
    arg_min(ref, place) filter (kind = 'dose') as dose_ref,
    min(done_at) filter (kind = 'dose' and broad_agent is not null) as broad_at,
    arg_min(ref, place) filter (kind = 'dose' and broad_agent is not null) as broad_ref,
    not list_has_all(
        coalesce(list(broad_agent) filter (kind = 'dose' and in_bundle), []),
        coalesce(list(broad_agent) filter (kind = 'intended_dose' and early), [])
    ) as dose_uncharted,
    bool_or(kind = 'emar_entry' and in_emergency and early) as emar_in_use,
    min(done_at) filter (kind = 'icu') as icu_at,
    count(*) filter (kind = 'lactate' and early and result >= {{ threshold(criteria, 'shock_lactate') }}) > 0
    or count(distinct done_at) filter (low_pressure and early) >= {{ threshold(criteria, 'low_readings') }} as needs_fluid,
    coalesce(sum(result) filter (kind = 'bolus' and in_bundle), 0) as bolus_ml,
    bool_or(kind = 'bolus' and early) as early_bolus,
    min(done_at) filter (kind = 'bolus' and not in_bundle) as late_bolus_at,
    sum(result) filter (kind = 'emergency_total') as emergency_ml,
    coalesce(sum(result) filter (kind = 'theatre_total'), 0) as theatre_ml,
    arg_min(weight, place) as weight,
    min_by(ref, place, 10) filter (kind = 'emergency_total' or kind = 'bolus' and in_bundle) as fluid_refs,
    min(done_at) filter (kind = 'vasopressor') as vasopressor_at,
    arg_min(ref, place) filter (kind = 'vasopressor') as vasopressor_ref,
    bool_or(kind = 'dispensed_vasopressor' and in_bundle) as vasopressor_dispensed,
    list(ref) filter (kind = 'dose') as dose_refs,
    list(ref) filter (
        low_pressure is not null
        or kind in ('lactate', 'culture', 'dated_culture', 'dose', 'bolus', 'emergency_total', 'vasopressor')
    ) as timed_refs
from events
group by subject_id, hadm_id
