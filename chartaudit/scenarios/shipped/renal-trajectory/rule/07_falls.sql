-- Each point against the first baseline, and whether its fall lasts to the end of the series.
with first_baseline as (
    select * from estimated_gfr
    where is_baseline
    qualify row_number() over (partition by subject_id order by charttime, ref) = 1
),

series as (
    select
        point.*,
        point.egfr * 100 < opening.egfr * (100 - {{ threshold(criteria, 'fall_percent') }}) as is_lower,
        is_lower and point.category > opening.category as fallen,
        fallen and point.egfr * 100 <= opening.egfr * (100 - {{ threshold(criteria, 'steep_percent') }}) as is_steep,
        is_lower and point.egfr < {{ threshold(criteria, 'g2') }} as slipped
    from estimated_gfr as point
    inner join first_baseline as opening on point.subject_id = opening.subject_id and point.charttime >= opening.charttime
)

select
    *,
    bool_and(fallen) over (partition by subject_id order by charttime desc) as in_last_run,
    bool_and(is_steep) over (partition by subject_id order by charttime desc) as in_steep_run
from series
