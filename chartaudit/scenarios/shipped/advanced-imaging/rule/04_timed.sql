-- Each record of the admission, placed against the first ICU stay.
select
    first_stay.hadm_id,
    records.*,
    records.kind in ('ct', 'mri', 'guided') as qualifies,
    records.timed_at between first_stay.intime and first_stay.outtime as during,
    records.timed_at <= first_stay.outtime as by_the_end,
    records.timed_at > first_stay.intime + margin and records.timed_at < first_stay.outtime - margin as inside,
    records.timed_at between first_stay.intime - margin and first_stay.outtime + margin as near,
    records.source = 'order' and coalesce(
        max(if(records.source = 'order', null, records.timed_at))
            over (partition by first_stay.subject_id, first_stay.hadm_id, records.kind)
        < records.timed_at,
        true
    ) as unanswered
from first_stay
inner join records
    on first_stay.subject_id = records.subject_id and records.timed_at between first_stay.arrival and first_stay.departure
