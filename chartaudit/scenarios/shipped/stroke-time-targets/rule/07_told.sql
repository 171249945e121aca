-- What the summary tells may need no look elsewhere.
select
    hadm_id,
    bool_or({{ matches(criteria, 'puncture', 'text') }}) as tells_puncture,
    bool_or({{ matches(criteria, 'ruled_out', 'text') }}) as rules_out
from {{ ref('stg_discharge') }}
where hadm_id in (select visit.hadm_id from visit)
group by hadm_id
