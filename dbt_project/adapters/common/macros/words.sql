{% macro says(text, pattern) -%}
    coalesce(regexp_matches({{ text }}, '{{ pattern }}', 'i'), false)
{%- endmacro %}

{% macro names_icu(text) -%}
    {{ says(text, '(intensive|critical|coronary) care|\\b[A-Z]{0,4}ICU\\b|\\b(CCU|ITU)\\b') }}
    and not {{ says(text, 'step.?down|intermediate|follow.?up|clinic') }}
{%- endmacro %}

{% macro names_emergency(text) -%}
    {{ says(text, 'emergency|\\b(ED|ER|ETU|A&E)\\b') }} and not {{ says(text, 'surg') }}
{%- endmacro %}

{% macro number_text(number) -%}
    regexp_replace(cast({{ number }} as varchar), '\.0$', '')
{%- endmacro %}

{# Joins `stays`: the emergency visit or ICU stay that a row names, or else the one under way at its time. #}
{% macro join_stay(stays, patient, named, time) -%}
    left join {{ stays }} as named_stay on {{ named }} = named_stay.stay_id and {{ patient }} = named_stay.subject_id
    left join {{ stays }} as timed_stay
        on {{ patient }} = timed_stay.subject_id and {{ time }} between timed_stay.began and timed_stay.until
{%- endmacro %}

{% macro stay(column) -%}
    coalesce(named_stay.{{ column }}, timed_stay.{{ column }})
{%- endmacro %}
