with listed as (
    select * from {{ ref('moves') }}
    where hadm_id is not null
    -- A stay that is a record of its own repeats a move of its admission, if that lists any.
    qualify stay_id is null or count(*) filter (stay_id is null) over (partition by hadm_id) = 0
)

select
    subject_id,
    hadm_id,
    move_id as transfer_id,
    case
        when kind = 'emergency' then 'ED'
        when row_number() over (partition by hadm_id, kind = 'emergency' order by began, move_id) = 1 then 'admit'
        else 'transfer'
    end as eventtype,
    careunit,
    intime,
    outtime,
    place
from listed
