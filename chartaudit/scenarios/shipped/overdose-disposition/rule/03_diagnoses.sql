{% set this_stay = '(codes.hadm_id = admission.hadm_id or codes.stay_id = admission.stay_id)' %}
with codes as (
    select subject_id, hadm_id, null as stay_id, ref, icd_version, icd_code from {{ ref('stg_diagnoses_icd') }}
    union all
    select subject_id, null as hadm_id, stay_id, ref, icd_version, icd_code from {{ ref('stg_diagnosis') }}
)

select
    admission.subject_id,
    admission.stay_id,
    admission.hadm_id,
    list(codes.ref) filter ({{ this_stay }} and {{ has_code(criteria, 'poisoning', 'codes') }}) as poisoning_refs,
    min(codes.ref) filter ({{ this_stay }} and {{ has_code(criteria, 'anoxic', 'codes') }}) as anoxic_ref,
    list(codes.ref) filter ({{ has_code(criteria, 'addiction', 'codes') }}) as addiction_refs
from admission
inner join codes on admission.subject_id = codes.subject_id
group by admission.subject_id, admission.stay_id, admission.hadm_id
