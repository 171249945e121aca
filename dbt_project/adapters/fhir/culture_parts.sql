-- Each observation of microbiology, with the one above it: a test, then its isolates, then their susceptibilities.
with recursive kinds as (
    select distinct result.code.system, result.code.label, categories from {{ source('raw', 'observation') }}
),

cultured as (
    select * from kinds
    where
        system like '%mimic-microbiology-%' or {{ says('categories', 'microbiolog') }}
        or {{ says('label', '\\bculture\\b|\\bcx\\b|(bacteria|organism|fungus|microorganism|mycobacterium sp) identified|susceptib') }}
),

seeds as (
    select own.id from {{ source('raw', 'observation') }} as own
    inner join cultured
        on
            own.result.code.label = cultured.label and own.result.code.system is not distinct from cultured.system
            and own.categories is not distinct from cultured.categories
    union
    select id from {{ ref('report_results') }} where in_microbiology
),

links as (
    select id as above, unnest(members) as below from {{ source('raw', 'observation') }} where members is not null
    union
    select unnest(derived_from) as above, id as below from {{ source('raw', 'observation') }} where derived_from is not null
),

parts as (
    select id from seeds
    union
    select links.below from parts inner join links on parts.id = links.above
)

select parts.id, min(links.above) filter (links.above in (select id from parts)) as above
from parts
left join links on parts.id = links.below
group by parts.id
