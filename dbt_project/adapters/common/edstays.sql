select
    subject_id,
    hadm_id,
    stay_id,
    intime,
    outtime,
    arrived_by as arrival_transport,
    coalesce(left_for, if(hadm_id is not null, 'ADMITTED', null)) as disposition,
    place
from {{ ref('unit_stays') }}
where kind = 'emergency'
