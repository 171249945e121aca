select
    cases.*,
    icu.stay_id as known_stay,
    icu.intime,
    icu.intime + {{ hours(criteria, 'window_hours') }} as window_end,
    admission.summary_refs,
    exists(
        select 1 from {{ ref('imaging_reports') }} as reports
        where
            reports.subject_id = cases.subject_id
            and reports.charttime between icu.intime and icu.intime + {{ hours(criteria, 'late_to_hours') }}
    ) as has_report
from {{ ref('cases') }} as cases
left join {{ ref('stg_icustays') }} as icu
    on cases.subject_id = icu.subject_id and cases.hadm_id = icu.hadm_id and cases.stay_id = icu.stay_id
left join {{ ref('admission_windows') }} as admission on cases.hadm_id = admission.hadm_id
