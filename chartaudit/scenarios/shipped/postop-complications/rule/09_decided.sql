select
    operation.*,
    course.* exclude (id),
    diagnoses.* exclude (id),
    billed_operation.operation_ref,
    transfused.unit_refs,
    baseline.ref as baseline_ref,
    baseline.result as baseline,
    baseline.charttime as baseline_at,
    baseline.unsteady,
    in_hospital.stays,
    diagnoses.end_stage is not true as kidneys_count,
    case
        when admittime is null then 'no_admission'
        when operation_ref is null then 'no_operation'
        when kidneys_count and injury_refs is not null and not baseline.unsteady then 'injured'
        when summary_refs is null then 'no_summary'
        when billed_complication then 'billed'
        when kidneys_count and (baseline.result is null or after_refs is null) then 'no_creatinine'
        when kidneys_count and injury_refs is not null then 'already_rising'
        else 'nothing_found'
    end as finding
from operation
left join billed_operation on operation.id = billed_operation.id
left join baseline on operation.id = baseline.id
left join course on operation.id = course.id
left join diagnoses on operation.id = diagnoses.id
left join in_hospital on operation.id = in_hospital.id
left join transfused on operation.id = transfused.id
