-- The records after the window. Years of later admissions hold too many tests to list them all.
with afterwards as (
    select
        index_stay.subject_id,
        index_stay.hadm_id,
        index_stay.window_end,
        bool_or(records.kind = 'encounter') as has_encounter,
        cast(min(records.seen_at) filter (records.kind = 'test') as date) as first_test,
        cast(max(records.seen_at) filter (records.kind = 'test') as date) as last_test
    from index_stay
    inner join records on index_stay.subject_id = records.subject_id and index_stay.window_end <= records.seen_at
    group by index_stay.subject_id, index_stay.hadm_id, index_stay.window_end
)

select afterwards.subject_id, afterwards.hadm_id, list(records.ref) as follow_up_refs
from afterwards
inner join records on afterwards.subject_id = records.subject_id and afterwards.window_end <= records.seen_at
where
    records.kind != 'test' or not afterwards.has_encounter
    or cast(records.seen_at as date) in (afterwards.first_test, afterwards.last_test)
group by afterwards.subject_id, afterwards.hadm_id
