select
    first_scan.hadm_id,
    min(dialysis.ref) filter (dialysis.started_at <= first_scan.scanned_at) as before_ref,
    min(dialysis.ref) filter (dialysis.started_at <= first_scan.window_end) as by_end_ref
from first_scan
inner join {{ ref('dialysis') }} as dialysis on first_scan.hadm_id = dialysis.hadm_id
where dialysis.shown_by != 'billed'
group by first_scan.hadm_id
