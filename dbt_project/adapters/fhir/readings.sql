{{ config(materialized='view') }}

-- An observation's own result and each of its components, apart from microbiology.
with own as not materialized (
    select observations.* from {{ ref('observations') }} as observations
    anti join {{ ref('culture_parts') }} as parts on observations.id = parts.id
),

results as (
    select * exclude (components) from own
    where components is null or result.number is not null or result.text is not null

    union all by name

    select * exclude (id, result, components, parts), id || '-' || generate_subscripts(parts, 1) as id, unnest(parts) as result
    from (select *, {{ components() }} as parts from own where components is not null)
)

select
    results.id as reading_id,
    results.patient as subject_id,
    results.hadm_id,
    results.encounter as visit,
    results.specimen as specimen_id,
    results.result.code.system as code_system,
    results.result.code.code,
    results.result.code.label,
    results.category,
    results.specimen_type as fluid,
    results.timed as charttime,
    results.issued as storetime,
    coalesce(
        coalesce(results.result.comparator, '') || {{ number_text('results.result.number') }}, results.result.text, results.result.date
    ) as value,
    -- A bound is not the value.
    if(results.result.comparator is null, results.result.number, null) as valuenum,
    results.result.unit,
    results.result.low,
    results.result.high,
    if(results.result.flag in ('A', 'AA', 'H', 'HH', 'HU', 'L', 'LL', 'LU', '<', '>', 'abnormal'), 'abnormal', null) as flag,
    results.comments,
    triage.id is not null as at_triage,
    case
        when results.result.date is not null then 'datetimeevents'
        when items.home = 'outputevents' or results.category in ('Output', 'Drains') then 'outputevents'
    end as home,
    case
        when items.home is not null and code_system != 'mimic' then items.home = 'labevents'
        when results.categories is null then coalesce(results.in_laboratory or results.specimen is not null, false)
        else contains(lower(results.categories), 'laboratory') or lower(results.category) = 'lab'
    end as is_lab,
    coalesce(
        results.left_out,
        case
            when results.result.personal then 'since it says who or where someone is'
            when value is null and results.comments is null then 'since it has no value'
            when coalesce(results.result.code.code, results.result.code.label) is null then 'since it has no code'
        end
    ) as left_out,
    results.place
from results
left join {{ source('raw', 'known_items') }} as items
    on results.result.code.system = items.code_system and results.result.code.code = items.code
left join (select id from {{ source('raw', 'procedure') }} where code.code in ('386478007', '225390008')) as triage
    on results.part_of = triage.id
