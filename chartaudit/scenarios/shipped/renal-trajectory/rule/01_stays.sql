-- Each admission, with its signs of end-stage disease, wasting, a transplant and dialysis.
with coded as (
    select
        codes.hadm_id,
        min(codes.ref) filter ({{ has_code(criteria, 'end_stage', 'codes') }}) as end_stage_ref,
        min(codes.ref) filter ({{ has_code(criteria, 'wasting', 'codes') }}) as wasting_ref
    from {{ ref('stg_diagnoses_icd') }} as codes
    group by codes.hadm_id
),

transplanted as (
    select codes.hadm_id, min(codes.ref) as transplant_ref
    from {{ ref('stg_procedures_icd') }} as codes
    where {{ has_code(criteria, 'transplant', 'codes') }}
    group by codes.hadm_id
),

dialysed as (
    select hadm_id, min(ref) as dialysis_ref from {{ ref('dialysis') }}
    group by hadm_id
)

select
    stay.*, coded.end_stage_ref, coded.wasting_ref, dialysed.dialysis_ref,
    case
        when transplanted.transplant_ref is not null then [transplanted.transplant_ref]
        when coded.end_stage_ref is not null and dialysed.dialysis_ref is not null then [end_stage_ref, dialysis_ref]
    end as replacement_refs
from {{ ref('admission_windows') }} as stay
left join coded on stay.hadm_id = coded.hadm_id
left join transplanted on stay.hadm_id = transplanted.hadm_id
left join dialysed on stay.hadm_id = dialysed.hadm_id
