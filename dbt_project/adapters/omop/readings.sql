{{ config(materialized='view') }}

with measured as (
    select
        own.measurement_id as reading_id,
        own.person_id as subject_id,
        own.visit_occurrence_id,
        {{ code_of('own', 'measurement') }},
        own.measurement_source_value as written,
        -- Some databases keep the time of day apart, beside a datetime at midnight.
        case
            when regexp_full_match(own.measurement_time, '\d\d?:\d\d(:\d\d(\.\d+)?)?')
                and coalesce(regexp_matches(own.measurement_datetime, '00:00:00(\.0+)?$'), true)
                then left(own.measurement_date, 10) || ' ' || own.measurement_time
            else {{ moment('own', 'measurement') }}
        end as charttime,
        coalesce(operators.word, nullif(regexp_extract(own.value_source_value, '^ *([<>]=?)', 1), '')) as comparator,
        own.value_as_number as number,
        own.value_as_concept_id,
        own.value_source_value as text,
        coalesce(units.code, own.unit_source_value, 'unit concept ' || nullif(own.unit_concept_id, '0')) as unit,
        own.range_low as low,
        own.range_high as high,
        own.measurement_type_concept_id in ('32856', '44818702') as from_laboratory,
        own.place
    from {{ source('raw', 'measurement') }} as own
    {{ join_concepts(ref('concepts'), 'own', 'measurement') }}
    left join {{ ref('concepts') }} as units on own.unit_concept_id = units.id
    left join {{ ref('standard_concepts') }} as operators on own.operator_concept_id = operators.id and operators.kind = 'operator'

    union all by name

    select
        'observation-' || own.observation_id as reading_id,
        own.person_id as subject_id,
        own.visit_occurrence_id,
        {{ code_of('own', 'observation') }},
        {{ moment('own', 'observation') }} as charttime,
        own.value_as_concept_id,
        false as from_laboratory,
        own.place
    from {{ source('raw', 'observation') }} as own
    {{ join_concepts(ref('concepts'), 'own', 'observation') }}
    where own.value_as_concept_id != '0'
),

-- A concept that is not known by its id may be by the LOINC code that the source wrote.
recoded as (
    select
        * replace (
            if(code_system in ('omop', 'local') and regexp_full_match(written, '\d{3,6}-\d'), 'loinc', code_system) as code_system,
            if(code_system in ('omop', 'local') and regexp_full_match(written, '\d{3,6}-\d'), written, code) as code
        )
    from measured
)

select
    own.reading_id,
    own.subject_id,
    {{ admission('own') }} as hadm_id,
    own.visit_occurrence_id as visit,
    cast(null as varchar) as specimen_id,
    own.code_system,
    own.code,
    own.label,
    cast(null as varchar) as category,
    cast(null as varchar) as fluid,
    own.charttime,
    cast(null as varchar) as storetime,
    coalesce(coalesce(own.comparator, '') || own.number, answers.name, words.word, own.text) as value,
    -- A bound is not the value.
    if(own.comparator is null, try_cast(own.number as double), null) as valuenum,
    own.unit,
    try_cast(own.low as double) as low,
    try_cast(own.high as double) as high,
    if(valuenum < try_cast(own.low as double) or valuenum > try_cast(own.high as double), 'abnormal', null) as flag,
    cast(null as varchar) as comments,
    false as at_triage,
    if(items.home = 'outputevents', items.home, null) as home,
    -- OMOP keeps laboratory results and vital signs in one table.
    case
        when items.home is not null then items.home = 'labevents'
        when own.code_system = 'mimic' then length(own.code) = 5
        when own.reading_id ^@ 'observation-' or vitals.vital is not null then false
        else coalesce(own.from_laboratory, false) or not {{ says('own.label', '^body |weight|height|\\bBMI\\b|circumference|pressure$|score|scale|\\[[A-Z]+[- ]?\\d*\\]$') }}
    end as is_lab,
    case
        when own.code is null then 'since it has no code'
        when value is null then 'since it has no value'
    end as left_out,
    own.place
from recoded as own
left join {{ ref('visits') }} as visits on own.visit_occurrence_id = visits.id
left join {{ ref('concepts') }} as answers on own.value_as_concept_id = answers.id
left join {{ ref('standard_concepts') }} as words on own.value_as_concept_id = words.id and words.kind = 'value'
left join {{ source('raw', 'known_items') }} as items on own.code_system = items.code_system and own.code = items.code
left join {{ ref('vital_codes') }} as vitals on own.code_system = vitals.code_system and own.code = vitals.code
