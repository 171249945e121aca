-- OMOP files a billed code by what it means, so diagnoses are also among procedures, observations and measurements.
{% set tables = {
    'condition': (source('raw', 'condition_occurrence'), 'condition_start_date'),
    'procedure': (source('raw', 'procedure_occurrence'), 'procedure_date'),
    'observation': (source('raw', 'observation'), 'observation_date'),
    'measurement': (source('raw', 'measurement'), 'measurement_date'),
} %}

with events as (
    {% for stem, (rows, day) in tables.items() %}
        {{ 'union all by name' if not loop.first }}
        select
            '{{ stem }}' as domain,
            own.person_id,
            own.visit_occurrence_id,
            own.{{ day }} as day,
            own.{{ stem }}_type_concept_id as type_id,
            regexp_replace(trim(own.{{ stem }}_source_value), '(?i)^ICD-?(9|10)[\w-]*: *', '') as written,
            try_cast(own.{{ stem }}_source_concept_id as bigint) as source_id,
            {{ code_of('own', stem) }},
            case
                when given.code_system like 'icd%' then given.code_system
                when given.id is not null then null
                -- Without the vocabulary, a code is known by its shape. ICD-9-CM's concepts lie in one range of ids.
                when source_id between 44819000 and 44838000 then 'icd9cm'
                when
                    regexp_full_match(written, '[A-Z]\d[0-9A-Z](\.?[0-9A-Z]{1,4})?')
                    {% if stem == 'procedure' %} and not regexp_full_match(written, '[A-Z]\d{4}|\w{7}') {% endif %}
                    {% if stem != 'condition' %} and (source_id > 0 or contains(written, '.')) {% endif %}
                    and (source_id > 0 or not regexp_full_match(written, 'V\d\d(\.?\d\d?)?|E[089]\d\d(\.\d)?'))
                    then 'icd10cm'
                when regexp_full_match(written, '(\d{3}|V\d\d)\.\d\d?|E\d{3}\.\d') then 'icd9cm'
                {% if stem == 'procedure' %}
                    when regexp_full_match(written, '[0-9A-HJ-NP-Z]{7}') and (source_id > 0 or written ^@ '0') then 'icd10pcs'
                    when regexp_full_match(written, '\d\d\.\d\d?') or source_id between 2000000 and 2008999 then 'icd9pcs'
                {% endif %}
            end as icd_system,
            if(given.code_system like 'icd%', given.code, written) as icd_code,
            coalesce(given.name, standard.name) as icd_title,
            {% if stem == 'condition' %}
                own.condition_status_concept_id as status_id,
            {% elif stem == 'procedure' %}
                own.procedure_datetime as started,
                own.procedure_end_datetime as ended,
            {% endif %}
            own.place
        from {{ rows }} as own
        {{ join_concepts(ref('concepts'), 'own', stem) }}
        {{ 'where icd_system is not null' if stem in ('observation', 'measurement') }}
    {% endfor %}
)

select
    events.* exclude (coded) replace (
        coalesce(events.icd_system, events.code_system) as code_system,
        if(events.icd_system is null, events.code, events.icd_code) as code,
        if(events.icd_system is null, events.label, events.icd_title) as label
    ),
    {{ admission('events') }} as hadm_id,
    visits.kind,
    coalesce(events.icd_system like '%cm', events.domain = 'condition') as is_diagnosis
from events
left join {{ ref('visits') }} as visits on events.visit_occurrence_id = visits.id
