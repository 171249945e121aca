select
    subject_id,
    hadm_id,
    max(ref) as summary_ref,
    {% for class in ['renin_inhibitor', 'beta_blocker', 'mineralocorticoid', 'sglt2_inhibitor'] %}
        bool_or({{ matches(criteria, class, 'taken') }}) as {{ class }}_listed,
        bool_or({{ matches(criteria, class, 'reasons') }}) as {{ class }}_excused,
    {% endfor %}
    bool_or({{ matches(criteria, 'hydralazine', 'taken') }} and {{ matches(criteria, 'nitrate', 'taken') }}) as substituted,
    bool_or({{ matches(criteria, 'low_pressure', 'reasons') }}) as no_room,
    bool_or(regexp_matches(whole_list, '\d')) as has_list
from summary_sections
group by subject_id, hadm_id
