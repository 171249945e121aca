{{ config(materialized='view') }}

{% call flowsheet(ref('bedside'), 'chartevents') %}
    value,
    -- An answer on a scale starts with its score, as in "-4 Deep sedation".
    coalesce({{ result_number() }}, try_cast(regexp_extract(value, '^ *([+-]?\d)[ :-]+[A-Z]', 1) as double)) as valuenum,
    unit as valueuom
{% endcall %}
