-- Each unit's hemoglobin limit, and the surgery or diagnosis that raises it.
select
    units.unit_ref,
    min(billed.ref) filter ({{ has_code(criteria, 'cardiac_surgery', 'billed') }}) as cardiac_ref,
    min(billed.ref) filter ({{ has_code(criteria, 'orthopedic_surgery', 'billed') }}) as orthopedic_ref,
    coalesce(cardiac_ref, orthopedic_ref, any_value(diagnoses.cardiovascular_ref)) as limit_ref,
    case
        when cardiac_ref is not null then {{ threshold(criteria, 'cardiac_limit') }}
        when limit_ref is not null then {{ threshold(criteria, 'raised_limit') }}
        else {{ threshold(criteria, 'general_limit') }}
    end as hemoglobin_limit
from units
left join diagnoses on units.subject_id = diagnoses.subject_id and units.hadm_id = diagnoses.hadm_id
left join {{ ref('stg_procedures_icd') }} as billed on units.hadm_id = billed.hadm_id and units.started_at >= billed.chartdate
group by units.unit_ref
