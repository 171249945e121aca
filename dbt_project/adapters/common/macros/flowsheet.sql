{# The bedside readings of one of the ICU's tables. The caller gives the columns that hold their values. #}
{% macro flowsheet(bedside, home) -%}
    select subject_id, hadm_id, stay_id, code_system, code, label, category, charttime, storetime, place, {{ caller() }}
    from {{ bedside }} as bedside
    where home = '{{ home }}' and bedside.left_out is null
{%- endmacro %}
