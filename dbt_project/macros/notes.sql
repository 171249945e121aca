{# Whether an admission has a note that is neither a summary nor a report. Give `hadm_id` with its table's name. #}
{% macro has_other_notes(hadm_id) -%}
    coalesce({{ hadm_id }} in (select hadm_id from {{ ref('admission_notes') }} where source = 'notes'), false)
{%- endmacro %}

{# Whether a note of any kind in an admission matches the patterns called `name` in criteria.csv. #}
{% macro any_note_matches(criteria, name, hadm_id) -%}
    coalesce({{ hadm_id }} in (select hadm_id from {{ ref('admission_notes') }} where {{ matches(criteria, name, 'text') }}), false)
{%- endmacro %}
