-- Each creatinine of the patient, with its period: the window after the scan, or recent or remote before it.
select
    first_scan.subject_id,
    first_scan.hadm_id,
    labs.ref,
    labs.charttime,
    labs.result,
    case
        when labs.charttime > first_scan.window_end then null
        when labs.charttime > first_scan.scanned_at then 'window'
        when labs.charttime >= first_scan.scanned_at - {{ days(criteria, 'recent_days') }} then 'recent'
        when labs.charttime >= first_scan.admittime - {{ days(criteria, 'remote_days') }} then 'remote'
    end as period
from first_scan
inner join {{ ref('lab_results') }} as labs on first_scan.subject_id = labs.subject_id
where labs.analyte = 'creatinine' and labs.result > 0 and first_scan.scanned_at is not null
