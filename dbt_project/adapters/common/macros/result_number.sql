{# A reading's number, which some systems export as text. #}
{% macro result_number() -%}
    coalesce(valuenum, try_cast(regexp_extract(value, '^ *([+-]?\d*\.?\d+) *$', 1) as double))
{%- endmacro %}
