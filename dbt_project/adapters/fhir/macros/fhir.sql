{# Why a resource is no record of something that happened, or null. `void` lists the statuses that say so. #}
{% macro unusable(row, void, time=none) -%}
    case
        when {{ row }}.status in ('entered-in-error'{% for status in void %}, '{{ status }}'{% endfor %})
            then 'since its status is ' || {{ row }}.status
        {% if time -%}
        when {{ time }} is null then 'since it has no time'
        when length({{ time }}) < 10 then 'since its date has no day'
        {%- endif %}
    end
{%- endmacro %}

{# The admission of a row that is joined to `encounters`. One that dangles is passed on, so that it is counted. #}
{% macro admission(row) -%}
    if(encounters.id is null, {{ row }}.encounter, encounters.hadm_id)
{%- endmacro %}

{# Whether one of the codes or labels in a list with bars between them is wholly this pattern. #}
{% macro lists(words, pattern) -%}
    {{ says(words, '(^|\\|)(' ~ pattern ~ ')(\\||$)') }}
{%- endmacro %}

{# The columns that name the drug of a row that is joined to `medications`. #}
{% macro drug_of(row) -%}
    coalesce(
        {{ row }}.drug.label, if({{ row }}.drug.system like '%medication-name', {{ row }}.drug.code, null),
        medications.name, {{ row }}.medication_label
    ) as name,
    coalesce({{ row }}.drug.system, medications.code_system) as code_system,
    coalesce({{ row }}.drug.code, medications.code) as code
{%- endmacro %}

{# An observation's components, each in the shape of its own result. #}
{% macro components() -%}
    cast_to_type(cast(components as json), [result])
{%- endmacro %}

{% macro unit_of(quantity) -%}
    coalesce({{ quantity }}.unit, {{ quantity }}.code)
{%- endmacro %}
