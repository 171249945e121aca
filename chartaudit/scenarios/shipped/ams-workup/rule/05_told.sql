-- A test of which the summary speaks may need no look at the tables.
select
    hadm_id,
    bool_or({{ matches(criteria, 'tells_ammonia', 'text') }}) as tells_ammonia,
    bool_or({{ matches(criteria, 'tells_culture', 'text') }}) as tells_culture,
    bool_or({{ matches(criteria, 'tells_eeg', 'text') }}) as tells_eeg,
    bool_or({{ matches(criteria, 'tells_ecg', 'text') }}) as tells_ecg,
    bool_or({{ matches(criteria, 'tells_recovery', 'text') }}) as tells_recovery
from {{ ref('stg_discharge') }}
where hadm_id in (select admission.hadm_id from admission)
group by hadm_id
