{% set items = [
    'overall', 'mental_change', 'inattention', 'consciousness', 'thinking',
    'rass', 'pain', 'wake_up', 'activity', 'range_of_motion', 'family'
] %}
select
    stay_id,
    ref,
    charttime,
    value,
    valuenum,
    case
        {%- for name in items %}
            when {{ has_itemid(criteria, name) }} then '{{ name }}'
        {%- endfor %}
    end as item
from {{ ref('stg_chartevents') }}
where
    false
    {%- for name in items %}
        or {{ has_itemid(criteria, name) }}
    {%- endfor %}
