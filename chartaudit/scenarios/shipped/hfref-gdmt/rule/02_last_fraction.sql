select
    admission.subject_id,
    admission.hadm_id,
    list(notes.ref) as echo_refs,
    arg_max(
        { 'fraction': notes.last_mentioned, 'ref': notes.ref, 'noted_at': notes.charttime }, (notes.charttime, notes.ref)
    ) filter (
        notes.last_mentioned is not null and notes.charttime <= admission.departure
    ) as latest
from admission
inner join {{ ref('fractions') }} as notes on admission.subject_id = notes.subject_id
group by admission.subject_id, admission.hadm_id
