-- The window of care after a stay's first positive screen.
select
    stays.*,
    screen_results.positive_at,
    screen_results.positive_at + {{ hours(criteria, 'stop_hours') }} as stop_by,
    least(screen_results.positive_at + {{ hours(criteria, 'bundle_hours') }}, stays.outtime) as audit_to
from stays
inner join screen_results on stays.stay_id = screen_results.stay_id
where screen_results.positive_at is not null
