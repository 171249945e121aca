select operation.id, list(inputs.ref) as unit_refs
from operation
inner join {{ ref('stg_inputevents') }} as inputs
    on operation.subject_id = inputs.subject_id and inputs.starttime between operation.day_0 and operation.period_end
where {{ has_itemid(criteria, 'red_cells', 'inputs.itemid') }}
group by operation.id
