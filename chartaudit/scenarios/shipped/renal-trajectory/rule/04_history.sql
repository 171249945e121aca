-- One row a patient, over all of their admissions.
select
    stays.subject_id,
    count(measured.hadm_id) as measured_stays,
    min(stays.admittime) filter (measured.hadm_id is not null) as first_measured,
    arg_min(stays.departure, stays.admittime) filter (measured.hadm_id is not null) as first_measured_end,
    list([stays.arrival, stays.departure] order by stays.arrival, stays.departure) as stay_spans,
    min(stays.admittime) filter (stays.end_stage_ref is not null) as end_stage_from,
    arg_min(stays.end_stage_ref, (stays.admittime, stays.hadm_id)) as end_stage_ref,
    max(stays.admittime) filter (stays.replacement_refs is not null) as replaced_at,
    arg_max(stays.replacement_refs, (stays.admittime, stays.hadm_id)) as replacement_refs,
    arg_min(measured.lowest_ref, (stays.admittime, stays.hadm_id)) as earliest_ref,
    arg_max(measured.lowest_ref, (stays.admittime, stays.hadm_id)) as newest_ref,
    arg_max(stays.ref, (stays.admittime, stays.hadm_id)) as admission_ref,
    bool_or(stays.summary_refs is not null or {{ has_other_notes('stays.hadm_id') }}) as has_notes,
    bool_or(stays.died) as died,
    min(stays.arrival) as first_arrival,
    max(stays.departure) as last_departure,
    list({ 'part': stays.hadm_id, 'ref': measured.refs }) as creatinine_refs
from stays
left join measured_admissions as measured on stays.hadm_id = measured.hadm_id
group by stays.subject_id
