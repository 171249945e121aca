select *, count(distinct breach) filter (seen) over (partition by stay_id) as kinds_of_breach
from {{ ref('breaches') }}
qualify row_number() over (
    partition by stay_id order by seen desc, doubtful is true asc, breached_at asc, breach asc, result_ref asc, dose_ref asc
) = 1
