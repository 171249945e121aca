-- Each antibiotic of a case: whether it was empiric, and how long it went on.
select
    graded.subject_id,
    graded.hadm_id,
    records.agent,
    arg_min(records.ref, (records.started_at, records.ref)) filter (
        records.shown_by = 'given' and records.started_at <= graded.empiric_end
    ) as empiric_ref,
    bool_or(records.shown_by != 'withheld' and records.started_at <= graded.empiric_end) as maybe_empiric,
    bool_or(records.shown_by != 'withheld' and records.started_at <= graded.period_end) as maybe_used,
    bool_or(records.shown_by = 'dispensed' and records.started_at <= graded.empiric_end) as dispensed,
    max(records.started_at) filter (records.shown_by = 'given' and records.started_at <= graded.period_end) as last_dose,
    arg_max(records.ref, (records.started_at, records.ref)) filter (
        records.shown_by = 'given' and records.started_at <= graded.period_end
    ) as last_ref,
    max(records.ended_at) filter (records.shown_by = 'ordered' and records.started_at <= graded.period_end) as ordered_until,
    list(records.ref) filter (
        records.shown_by not in ('ordered', 'dispensed') and records.started_at > graded.empiric_end
    ) as later_refs
from graded_culture as graded
inner join {{ ref('antibiotic_records') }} as records on graded.subject_id = records.subject_id
where records.ended_at >= greatest(graded.empiric_start, graded.arrival) and records.started_at <= graded.departure
group by graded.subject_id, graded.hadm_id, records.agent
