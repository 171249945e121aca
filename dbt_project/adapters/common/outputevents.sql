{{ config(materialized='view') }}

{% call flowsheet(ref('bedside'), 'outputevents') %}
    valuenum as value, unit as valueuom, if(valuenum is null, 'since its volume is no number', null) as left_out
{% endcall %}
