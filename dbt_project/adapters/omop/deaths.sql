select person_id, min({{ moment('death', 'death') }}) as died, {{ clock('died') }} as died_at
from {{ source('raw', 'death') }} as death
group by person_id
