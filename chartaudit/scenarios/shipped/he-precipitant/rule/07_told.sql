-- A check of which the summary speaks may need no look at the tables.
select
    hadm_id,
    bool_or({{ matches(criteria, 'tells_culture', 'text') }}) as tells_culture,
    bool_or({{ matches(criteria, 'tells_chest', 'text') }}) as tells_chest,
    bool_or({{ matches(criteria, 'tells_baseline', 'text') }}) as tells_baseline,
    bool_or({{ matches(criteria, 'denies_ascites', 'text') }}) as denies_ascites,
    bool_or({{ matches(criteria, 'tells_tap', 'text') }}) as tells_tap
from {{ ref('stg_discharge') }}
where hadm_id in (select admission.hadm_id from admission)
group by hadm_id
