select
    visit.hadm_id,
    visit.stay_id,
    list(codes.ref) filter ({{ has_code(criteria, 'thrombolysis', 'codes') }}) as thrombolysis_refs,
    list(codes.ref) filter ({{ has_code(criteria, 'thrombectomy', 'codes') }}) as thrombectomy_refs
from visit
inner join {{ ref('stg_procedures_icd') }} as codes on visit.hadm_id = codes.hadm_id and visit.acute_end >= codes.chartdate
group by visit.hadm_id, visit.stay_id
