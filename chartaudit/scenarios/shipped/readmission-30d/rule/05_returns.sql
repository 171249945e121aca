-- One row a case, over all of its later stays.
select
    subject_id,
    hadm_id,
    min(ref) filter (class = 'overlapping') as overlap_ref,
    arg_min(ref, (admittime, ref)) filter (class = 'counts') as counted_ref,
    arg_min(principal_ref, (admittime, ref)) filter (class = 'counts') as cause_ref,
    arg_min_null(if(became_inpatient, drg_ref, null), admittime) filter (class = 'counts') as bill_ref,
    min(gap_days) filter (class = 'counts') as counted_gap,
    min(gap_days) filter (class = 'doubtful') as doubtful_gap,
    bool_or(class = 'counts' and sure) as surely_counts,
    bool_or(class = 'overlapping' and sure) as surely_overlaps,
    bool_and(sure) as all_sure,
    count(*) filter (in_window) as in_window,
    list([ref, principal_ref]) filter (in_window and class != 'counts') as uncounted_refs,
    list(ref) filter (class = 'planned' and sure) as planned_refs,
    list(stay_refs) filter (in_window and not (class = 'planned' and sure)) as other_return_refs,
    arg_min([[ref], ward_refs], (admittime, ref)) filter (class in ('counts', 'doubtful') or not sure) as first_return_refs,
    arg_min(
        { 'span': [admittime, departure], 'unbooked': through_emergency or acute, 'reason_refs': [principal_ref, drg_ref] },
        (class != 'counts', admittime, ref)
    ) filter (class in ('counts', 'doubtful')) as deciding,
    list([admittime, departure] order by admittime) filter (class = 'planned') as planned_stays,
    list([admittime, departure] order by admittime) filter (class = 'planned' and not always_planned) as booked_stays,
    list([admittime, departure] order by admittime) filter (
        class = 'not_inpatient' and not {{ matches(criteria, 'psychiatry', 'first_service') }}
    ) as observed_stays,
    list(ref) filter (gap_days >= 0) as later_refs
from classed_stays
group by subject_id, hadm_id
