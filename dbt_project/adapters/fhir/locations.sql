-- A bed takes its kind, and its name, from the ward that it is part of.
with recursive own as (
    select
        id,
        name,
        part_of,
        {{ lists('form', 'bd|bed|ro|room') }} as is_small,
        case
            when {{ names_icu("concat_ws('|', types, name)") }} or {{ lists('types', 'PEDN?ICU') }} then 'icu'
            when {{ names_emergency("concat_ws('|', types, name)") }} then 'emergency'
            when {{ lists('form', 'wa|ward') }} or {{ lists('types', 'HU|PEDU|RHU|PHU') }} then 'ward'
        end as kind
    from {{ source('raw', 'location') }}
),

climbed as (
    select id, name, part_of, is_small, kind, 0 as steps from own
    union all
    select climbed.id, above.name, above.part_of, above.is_small, above.kind, climbed.steps + 1 as steps
    from climbed
    inner join own as above on climbed.part_of = above.id
    where climbed.is_small and climbed.steps < 4
)

select id, arg_max(name, steps) as name, arg_min(kind, steps) as kind
from climbed
group by id
