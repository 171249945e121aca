select
    codes.subject_id,
    codes.hadm_id,
    min(codes.ref) filter ({{ has_code(criteria, 'grave_diagnosis', 'codes') }}) as diagnosis_ref,
    list(codes.ref) filter ({{ has_code(criteria, 'palliative_code', 'codes') }}) as palliative_refs,
    list(codes.ref) filter ({{ has_code(criteria, 'status_code', 'codes') }}) as status_refs
from {{ ref('stg_diagnoses_icd') }} as codes
where
    {{ has_code(criteria, 'grave_diagnosis', 'codes') }}
    or {{ has_code(criteria, 'palliative_code', 'codes') }}
    or {{ has_code(criteria, 'status_code', 'codes') }}
group by codes.subject_id, codes.hadm_id
