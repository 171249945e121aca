select
    codes.hadm_id,
    min(codes.ref) filter ({{ has_code(criteria, 'pneumonia', 'codes') }}) as billed_ref,
    bool_or(codes.seq_num = 1) filter ({{ has_code(criteria, 'pneumonia', 'codes') }}) as billed_first,
    bool_or({{ has_code(criteria, 'dementia', 'codes') }}) as has_dementia
from {{ ref('stg_diagnoses_icd') }} as codes
where codes.hadm_id in (select cases.hadm_id from {{ ref('cases') }} as cases)
group by codes.hadm_id
