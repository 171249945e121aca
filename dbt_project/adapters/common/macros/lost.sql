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

    union all by name

    -- These are kept in `omr`, without their time, where no rule looks for a vital sign.
    select
        'since the emergency department''s table has no column for its code' as reason,
        subject_id, 'chartevents' as home, code_system, code, label
    from {{ bedside }}
    where left_out is null and home = 'omr' and stay_kind = 'emergency' and length(charttime) > 10
{%- endmacro %}
