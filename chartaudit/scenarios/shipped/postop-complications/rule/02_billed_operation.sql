select operation.id, arg_min(billed.ref, (billed.seq_num, billed.ref)) as operation_ref
from operation
inner join {{ ref('stg_procedures_icd') }} as billed
    on operation.hadm_id = billed.hadm_id and operation.day_0 = billed.chartdate
where {{ has_code(criteria, 'operation', 'billed') }} and not {{ has_code(criteria, 'minor', 'billed') }}
group by operation.id
