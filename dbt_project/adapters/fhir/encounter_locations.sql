with listed as (
    select id, patient, place, started, ended, unnest(locations) as one, generate_subscripts(locations, 1) as number
    from {{ source('raw', 'encounter') }}
),

-- A bulk export may name a place by its identifier. One that two places share names neither.
identified as (
    select key, min(id) as id from (select id, unnest(known_as) as key from {{ source('raw', 'location') }})
    group by key
    having min(id) = max(id)
)

select
    listed.id as encounter,
    listed.number,
    locations.name,
    locations.kind,
    -- A place with no period is the whole encounter's only if it is the only place.
    coalesce(listed.one.period.start, if(count(*) over whole = 1, listed.started, null)) as intime,
    coalesce(listed.one.period.end, lead(listed.one.period.start) over in_order, listed.ended) as outtime,
    locations.id is null as dangles,
    listed.place
from listed
left join identified on listed.one.id = identified.key
left join {{ ref('locations') }} as locations on coalesce(identified.id, listed.one.id) = locations.id
where coalesce(listed.one.status, '') not in ('planned', 'reserved')
window whole as (partition by listed.id), in_order as (partition by listed.id order by {{ clock('listed.one.period.start') }})
