-- What is billed for this admission, and for any other that began in the period.
select
    operation.id,
    bool_or(stay.hadm_id = operation.hadm_id and {{ has_code(criteria, 'end_stage', 'codes') }}) as end_stage,
    bool_or({{ has_code(criteria, 'after_procedure', 'codes') }}) as billed_complication,
    list(codes.ref) filter ({{ has_code(criteria, 'kidney_injury', 'codes') }}) as injury_codes,
    list(codes.ref) filter (
        {{ has_code(criteria, 'after_procedure', 'codes') }} or {{ has_code(criteria, 'any_time', 'codes') }}
    ) as other_codes
from operation
inner join {{ ref('admission_windows') }} as stay on operation.subject_id = stay.subject_id
inner join {{ ref('stg_diagnoses_icd') }} as codes on stay.hadm_id = codes.hadm_id
where stay.hadm_id = operation.hadm_id or (stay.admittime >= operation.day_0 and stay.admittime < operation.period_end)
group by operation.id
