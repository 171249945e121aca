select
    id as subject_id,
    case gender when 'female' then 'F' when 'male' then 'M' end as gender,
    born as birth_date,
    if(length(died) >= 10, died, null) as dod,
    place
from {{ source('raw', 'patient') }}
