-- What was billed in this admission or an earlier one.
select
    admission.subject_id,
    admission.hadm_id,
    min(stay.admittime) as first_billed_at,
    min(codes.ref) filter (
        {{ has_code(criteria, 'cardiovascular', 'codes') }}
        or (codes.hadm_id != admission.hadm_id and {{ has_code(criteria, 'stroke', 'codes') }})
    ) as cardiovascular_ref,
    min(codes.ref) filter (
        codes.hadm_id = admission.hadm_id and {{ has_code(criteria, 'billed_reason', 'codes') }}
    ) as billed_ref,
    bool_or(codes.hadm_id = admission.hadm_id and {{ has_code(criteria, 'arguable_reason', 'codes') }}) as arguable
from admission
inner join {{ ref('admission_windows') }} as stay
    on admission.subject_id = stay.subject_id and admission.admittime >= stay.admittime
inner join {{ ref('stg_diagnoses_icd') }} as codes on stay.hadm_id = codes.hadm_id
group by admission.subject_id, admission.hadm_id
