select
    first_scan.*,
    course.* exclude (subject_id, hadm_id),
    coalesce(end_stage.ref, dialysed.before_ref) as dependence_ref,
    end_stage.ref as end_stage_ref,
    dialysed.before_ref as dialysed_before_ref,
    first_scan.scanned_at - {{ days(criteria, 'recent_days') }} as recent_start,
    dialysed.by_end_ref as dialysis_ref,
    -- End-stage disease decides the case whichever scan came first.
    ordered_earlier.hadm_id is not null and end_stage.ref is null as scan_in_doubt,
    course.peak >= least(
        course.baseline + {{ threshold(criteria, 'rise') }}, course.baseline * {{ threshold(criteria, 'ratio') }}
    ) as injured,
    course.peak >= least(
        course.rival_baseline + {{ threshold(criteria, 'rise') }},
        course.rival_baseline * {{ threshold(criteria, 'ratio') }}
    ) as injured_by_rival
from first_scan
left join course on first_scan.subject_id = course.subject_id and first_scan.hadm_id = course.hadm_id
left join end_stage on first_scan.hadm_id = end_stage.hadm_id
left join dialysed on first_scan.hadm_id = dialysed.hadm_id
left join ordered_earlier on first_scan.subject_id = ordered_earlier.subject_id and first_scan.hadm_id = ordered_earlier.hadm_id
