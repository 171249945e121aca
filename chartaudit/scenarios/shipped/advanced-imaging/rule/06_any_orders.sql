select distinct first_stay.hadm_id
from first_stay
inner join {{ ref('stg_poe') }} as orders
    on first_stay.subject_id = orders.subject_id and orders.ordertime between first_stay.intime and first_stay.outtime
