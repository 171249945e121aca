{# Whether a patient is in the range that by_patients is building. An unset variable is null. #}
{% macro in_batch(patient='subject_id') -%}
    (getvariable('first_patient') is null or {{ patient }} between getvariable('first_patient') and getvariable('last_patient'))
{%- endmacro %}
