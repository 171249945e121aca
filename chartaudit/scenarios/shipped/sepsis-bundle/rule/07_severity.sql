select
    subject_id,
    hadm_id,
    bool_or(kind in ('culture', 'dated_culture', 'dose')) as suspected,
    count(distinct kind) filter (inflamed and in_bundle) >= {{ threshold(criteria, 'inflammation_signs') }} as has_signs,
    suspected and has_signs and count(*) filter (dysfunction and in_bundle) > 0 as severe,
    count(*) filter (dysfunction and in_bundle and (low_pressure or kind = 'lactate')) > 0 as plainly_acute,
    arg_min(ref, place) filter (dysfunction and in_bundle) as dysfunction_ref,
    arg_min(ref, place) filter (inflamed and in_bundle) as inflamed_ref,
    -- SEP-1's own clock starts no sooner than the last of the three parts of severe sepsis.
    greatest(
        min(done_at) filter (kind in ('culture', 'dose')),
        list_sort([
            {% for sign in ['temperature', 'heart_rate', 'respiratory_rate', 'white_cells'] %}
                min(done_at) filter (inflamed and kind = '{{ sign }}'){{ ',' if not loop.last }}
            {% endfor %}
        ], 'ASC', 'NULLS LAST')[{{ threshold(criteria, 'inflammation_signs') }}],
        min(done_at) filter (dysfunction)
    ) as presented_at
from events
group by subject_id, hadm_id
