-- Each unit with the first finding that applies to it.
select
    paired.*,
    limits.* exclude (unit_ref),
    trend.* exclude (unit_ref),
    infusions.* exclude (unit_ref),
    pressures.* exclude (unit_ref),
    chest_drains.refs as drain_refs,
    diagnoses.billed_ref,
    diagnoses.arguable,
    diagnoses.first_billed_at,
    flooded is true and (undiluted < hemoglobin_limit) is not true as diluted,
    case
        when not timed then 'untimed'
        when result is null then 'no_hemoglobin'
        when result < hemoglobin_limit and not diluted then 'low'
        when vasopressors is not null then 'vasopressor'
        when unstable then 'unstable'
        when cardiac_ref is not null and chest_drains.ml >= {{ threshold(criteria, 'drain_ml') }} then 'draining'
        when fell_from is not null and not diluted then 'fell'
        when result < hemoglobin_limit or fell_from is not null then 'diluted'
        when watched is not true then 'unwatched'
        when admission.summary_refs is null and admission.source_has_notes then 'no_summary'
        when admission.summary_refs is null and diagnoses.billed_ref is not null then 'unconfirmed'
        else 'unjustified'
    end as finding
from last_hemoglobin as paired
inner join admission on paired.subject_id = admission.subject_id and paired.hadm_id = admission.hadm_id
left join diagnoses on paired.subject_id = diagnoses.subject_id and paired.hadm_id = diagnoses.hadm_id
left join limits on paired.unit_ref = limits.unit_ref
left join hemoglobin_trend as trend on paired.unit_ref = trend.unit_ref
left join infusions on paired.unit_ref = infusions.unit_ref
left join pressures on paired.unit_ref = pressures.unit_ref
left join chest_drains on paired.unit_ref = chest_drains.unit_ref
