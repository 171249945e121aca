-- Whether eMAR or the ICU was charting doses at the times that matter.
with spans as (
    select subject_id, hadm_id, first_entry as opened, last_entry as closed, true as is_emar from {{ ref('emar_coverage') }}
    union all
    select subject_id, hadm_id, intime as opened, outtime as closed, false as is_emar from {{ ref('stg_icustays') }}
)

select
    graded.subject_id,
    graded.hadm_id,
    bool_or(spans.opened <= graded.empiric_end and spans.closed >= least(graded.empiric_end, graded.last_day)) as charted_early,
    bool_or(graded.drawn_at between spans.opened and spans.closed) as charted_at_draw,
    bool_or(spans.opened <= graded.period_end and spans.closed >= least(graded.deadline, graded.last_day)) as charted_late,
    max(spans.closed) filter (spans.is_emar and spans.opened <= graded.deadline) as emar_end
from graded_culture as graded
inner join spans on graded.subject_id = spans.subject_id and graded.hadm_id = spans.hadm_id
group by graded.subject_id, graded.hadm_id
