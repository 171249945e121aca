select
    admission.*,
    scans.ref as scan_ref,
    scans.scanned_at,
    bool_or(scans.reported) over (partition by admission.subject_id, admission.hadm_id) as has_report,
    scans.scanned_at + {{ hours(criteria, 'window_hours') }} as window_end
from admission
left join scans
    on admission.subject_id = scans.subject_id and scans.scanned_at between admission.arrival and admission.departure
qualify row_number() over (partition by admission.subject_id, admission.hadm_id order by scans.scanned_at, scans.ref) = 1
