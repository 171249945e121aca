with own as (
    select
        id,
        drug.system as code_system,
        drug.code,
        coalesce(drug.label, list_filter(identifiers, lambda one: one.system like '%name')[1].value) as name,
        list_filter(identifiers, lambda one: one.system like '%formulary%')[1].value as formulary_code,
        ingredients
    from {{ source('raw', 'medication') }}
),

listed as (
    select id, unnest(ingredients) as one, generate_subscripts(ingredients, 1) as number from own
    where name is null
),

mixed as (
    select listed.id, string_agg(coalesce(listed.one.label, part.name), ' in ' order by listed.number) as name
    from listed
    left join own as part on listed.one.id = part.id
    group by listed.id
)

select own.id, own.code_system, own.code, coalesce(own.name, mixed.name) as name, own.formulary_code
from own
left join mixed on own.id = mixed.id
