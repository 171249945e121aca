-- Only a repeat that follows the first treatment can show that it failed.
select potassium.episode, min(potassium.charttime) as checked_at
from potassium
where
    potassium.is_repeat
    and potassium.charttime > coalesce((
        select min(dose.started_at) from treatments as dose
        where dose.episode = potassium.episode and dose.given and dose.in_window and dose.lowers
    ), '-infinity')
group by potassium.episode
