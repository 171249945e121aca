select
    cases.*, stay.arrival, stay.admittime, stay.departure, stay.summary_refs,
    (select contents.has_notes from {{ ref('source_contents') }} as contents) as source_has_notes,
    stay.summary_refs is not null or {{ has_other_notes('cases.hadm_id') }} or exists (
        select 1 from {{ ref('imaging_reports') }} as reports
        where reports.subject_id = cases.subject_id and reports.charttime between stay.arrival and stay.departure
    ) as has_note
from {{ ref('cases') }} as cases
left join {{ ref('admission_windows') }} as stay on cases.subject_id = stay.subject_id and cases.hadm_id = stay.hadm_id
