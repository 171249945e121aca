-- One row a delirium screen. It is disputed if its result and its features disagree.
{% set screen_items = ['overall', 'mental_change', 'inattention', 'consciousness', 'thinking'] %}
select
    stay_id,
    charttime,
    {%- for name in screen_items %}
        bool_or(
            case
                when {{ matches(criteria, 'present', 'value') }} then true
                when {{ matches(criteria, 'absent', 'value') }} then false
            end
        ) filter (item = '{{ name }}') as {{ name }},
    {%- endfor %}
    bool_or({{ matches(criteria, 'barrier', 'value') }}) as barrier,
    bool_or(item = 'overall') as has_result,
    arg_min(ref, (item != 'overall', ref)) as ref,
    list(ref) as refs,
    mental_change and inattention and (consciousness or thinking) as by_features,
    coalesce(overall != by_features, false) as disputed,
    coalesce(overall, by_features) is not null as completed,
    coalesce(overall, by_features, false) and not disputed as positive
from charted
where item in ('{{ screen_items | join("', '") }}')
group by stay_id, charttime
