select
    events.*,
    stays.intime,
    least(stays.outtime, admission.deathtime) as outtime,
    emar.first_entry as emar_from,
    stays.intime + {{ hours(criteria, 'window_hours') }} as window_end
from {{ ref('events') }} as events
inner join {{ ref('stg_icustays') }} as stays on events.stay_id = stays.stay_id
left join {{ ref('admission_windows') }} as admission on stays.hadm_id = admission.hadm_id
left join {{ ref('emar_coverage') }} as emar on stays.hadm_id = emar.hadm_id
