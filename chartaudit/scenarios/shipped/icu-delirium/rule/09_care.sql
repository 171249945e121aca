-- Each charted element of the ABCDEF bundle. The choice of drugs, C, is judged from the doses.
select
    stay_id,
    charttime,
    ref,
    case
        when item = 'pain' then 'A'
        when item = 'rass' and valuenum >= {{ threshold(criteria, 'light_sedation') }} then 'B'
        when item = 'wake_up' and {{ matches(criteria, 'woken', 'value') }} then 'B'
        when item = 'activity' and value is not null and not {{ matches(criteria, 'in_bed', 'value') }} then 'E'
        when item = 'range_of_motion' and value is not null and not {{ matches(criteria, 'not_done', 'value') }} then 'E'
        when item = 'family' then 'F'
    end as element
from charted
union all
select stay_id, charttime, ref, 'D' as element from screens
union all
select stay_id, starttime as charttime, ref, 'F' as element from {{ ref('stg_procedureevents') }}
where {{ has_itemid(criteria, 'family_update') }}
