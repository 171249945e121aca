-- A charted full code is often stale, so only an order undoes a comfort status.
select
    entries.*,
    max(entries.recorded_at) filter (entries.recorded_in = 'poe' and not entries.is_limited)
        over (partition by entries.subject_id, entries.hadm_id) as full_code_at
from {{ ref('code_statuses') }} as entries
inner join admission on entries.subject_id = admission.subject_id and entries.hadm_id = admission.hadm_id
where entries.recorded_at <= admission.deathtime
