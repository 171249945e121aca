select
    admission.subject_id,
    admission.hadm_id,
    inputs.ref,
    inputs.starttime as measured_at,
    count(distinct inputs.linkorderid) over (
        partition by admission.subject_id, admission.hadm_id order by inputs.starttime, inputs.ref
    ) as units,
    inputs.starttime <= admission.first_day_end and units >= {{ threshold(criteria, 'units') }} as major
from admission
inner join {{ ref('stg_inputevents') }} as inputs
    on admission.subject_id = inputs.subject_id and admission.hadm_id = inputs.hadm_id
where inputs.amount > 0 and {{ has_itemid(criteria, 'red_cells', 'inputs.itemid') }}
