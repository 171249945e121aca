{# The bedside readings that were left out. One with no time could be of any place, so it is a loss to `omr` too. #}
{% macro lost_readings(bedside, what) -%}
    select
        '{{ what }}' as what, left_out as reason, place, subject_id,
        if(home in ('outputevents', 'datetimeevents'), home, 'chartevents') as home, code_system, code, label
    from {{ bedside }}
    where left_out is not null

    union all by name

    select left_out as reason, subject_id, home, code_system, code, label from {{ bedside }}
    where left_out is not null and home = 'omr'
{%- endmacro %}
