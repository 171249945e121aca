select distinct
    stay.subject_id,
    stay.hadm_id
from {{ ref('admission_windows') }} as stay
inner join {{ ref('cultures') }} as cultures on stay.subject_id = cultures.subject_id
where
    cultures.has_panel
    and {{ matches(criteria, 'blood_culture', 'cultures.specimen') }}
    and (
        cultures.hadm_id = stay.hadm_id
        or cultures.drawn_at between if(cultures.date_only, date_trunc('day', stay.arrival), stay.arrival) and stay.departure
    )
    and stay.hadm_id in (select icu.hadm_id from {{ ref('stg_icustays') }} as icu)
