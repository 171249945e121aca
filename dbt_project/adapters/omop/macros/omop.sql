{# A row's time: its datetime if it has one, or else its date. #}
{% macro moment(row, stem) -%}
    coalesce({{ row }}.{{ stem }}_datetime, {{ row }}.{{ stem }}_date)
{%- endmacro %}

{# Joins a row's standard concept and its source's, as `standard` and `given`. #}
{% macro join_concepts(concepts, row, stem) -%}
    left join {{ concepts }} as standard on {{ row }}.{{ stem }}_concept_id = standard.id
    left join {{ concepts }} as given on {{ row }}.{{ stem }}_source_concept_id = given.id
{%- endmacro %}

{# Without the vocabulary, a standard concept is known by its id alone. #}
{% macro code_of(row, stem) -%}
    case
        when given.code_system = 'mimic' then ['mimic', given.code]
        when standard.id is not null then [standard.code_system, standard.code]
        when given.id is not null and {{ row }}.{{ stem }}_concept_id = '0' then [given.code_system, given.code]
        when {{ row }}.{{ stem }}_concept_id != '0' then ['omop', {{ row }}.{{ stem }}_concept_id]
        else ['local', {{ row }}.{{ stem }}_source_value]
    end as coded,
    coded[1] as code_system,
    coded[2] as code,
    coalesce(
        if(given.code_system = 'mimic', given.name, standard.name), given.name, {{ row }}.{{ stem }}_source_value, coded[2]
    ) as label
{%- endmacro %}

{# The admission of a row that is joined to `visits`. One that dangles is passed on, so that it is counted. #}
{% macro admission(row) -%}
    if(visits.id is null, {{ row }}.visit_occurrence_id, visits.hadm_id)
{%- endmacro %}
