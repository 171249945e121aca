{#
    The values of a column that match a pattern. Each is matched once, however many rows use it.
    As a plain condition, DuckDB would test it on every row.
#}
{% macro matching_spellings(criteria, name, column, relation) -%}
    (select {{ column }} from {{ relation }} group by {{ column }} having {{ matches(criteria, name, 'any_value(' ~ column ~ ')') }})
{%- endmacro %}
