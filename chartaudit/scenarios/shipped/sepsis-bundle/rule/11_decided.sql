select
    *,
    [lactate, repeat_lactate, culture, antibiotic, fluid, vasopressor] as states,
    case
        when time_zero is null then 'no_arrival'
        when transferred then 'transferred'
        when departure < later_end then 'left_early'
        when other_refs is not null then 'two_visits'
        when severe is not true then 'not_severe'
        when list_contains(states, 'missed') then 'missed'
        when list_contains(states, 'unknown') then 'unknown'
        else 'met'
    end as finding,
    concat_ws(
        ', ',
        {% for element in ['lactate', 'repeat_lactate', 'culture', 'antibiotic', 'fluid', 'vasopressor'] %}
            if({{ element }} = finding, '{{ element | replace("_", " ") }}', null){{ ',' if not loop.last }}
        {% endfor %}
    ) as elements,
    finding in ('missed', 'unknown', 'met') as is_graded,
    len(list_filter(states, lambda state: state = 'missed')) as misses,
    presented_at + {{ hours(criteria, 'early_hours') }} as sep1_early_end,
    presented_at + {{ hours(criteria, 'later_hours') }} as sep1_later_end,
    (
        (lactate != 'missed' or lactate_at <= sep1_early_end)
        and (repeat_lactate != 'missed' or repeat_at <= sep1_later_end)
        and (culture != 'missed' or culture_at <= least(sep1_early_end, dose_at))
        and (antibiotic != 'missed' or broad_at <= sep1_early_end)
        and (fluid != 'missed' or late_bolus_at <= sep1_later_end)
        and (vasopressor != 'missed' or vasopressor_at <= sep1_later_end)
    ) is true as may_pass_sep1
from graded
