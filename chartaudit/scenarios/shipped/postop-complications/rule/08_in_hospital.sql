-- The parts of the period that were spent in this admission or a return.
select operation.id, list([greatest(stay.arrival, operation.day_0), least(stay.departure, operation.period_end)]) as stays
from operation
inner join {{ ref('admission_windows') }} as stay on operation.subject_id = stay.subject_id
where stay.hadm_id = operation.hadm_id or stay.admittime > operation.admittime
group by operation.id
