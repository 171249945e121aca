{{ config(materialized='view') }}

{% call flowsheet(ref('bedside'), 'datetimeevents') %}
    value, if(length(value) < 10, 'since its date has no day', null) as left_out
{% endcall %}
