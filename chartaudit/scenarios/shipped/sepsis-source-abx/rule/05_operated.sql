with procedures as (
    select billed.hadm_id, billed.ref, {{ has_code(criteria, 'drainage', 'billed') }} as drainage
    from {{ ref('stg_procedures_icd') }} as billed
    union all
    select hadm_id, ref, false as drainage from {{ ref('stg_procedureevents') }}
)

select hadm_id, bool_or(drainage) as drained, list(ref) as refs
from procedures
where hadm_id in (select admission.hadm_id from admission)
group by hadm_id
