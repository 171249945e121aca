{# `evidence` or `row_sets` as text, from SQL expressions that are null or refs with spaces between. #}
{% macro named_refs() -%}
    concat_ws(' ', null
    {%- for name, refs in kwargs.items() %},
        regexp_replace(nullif({{ refs }}, ''), '(\S+)', '{{ name }}=\1', 'g')
    {%- endfor %})
{%- endmacro %}
