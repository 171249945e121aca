with reports as (
    select
        admission.subject_id,
        admission.hadm_id,
        notes.ref,
        notes.charttime,
        {{ matches(criteria, 'intervention', 'exams.exam') }} as intervention,
        -- The indication names what was feared, so only what follows it is read.
        {% set findings %}
            regexp_replace(
                regexp_replace(notes.text, '(?is)^.*?(FINDINGS|IMPRESSION):', ''),
                '(?i){{ listed(criteria, 'denial', 'pattern') }}', '', 'g'
            )
        {% endset %}
        {{ matches(criteria, 'focus', findings | trim) }} as focus
    from admission
    inner join {{ ref('stg_radiology') }} as notes on admission.subject_id = notes.subject_id
    left join {{ ref('imaging_reports') }} as exams on notes.note_id = exams.note_id
    where
        notes.hadm_id = admission.hadm_id
        or notes.charttime between date_trunc('day', admission.arrival) and admission.departure
)

select
    subject_id,
    hadm_id,
    arg_min(ref, (charttime, ref)) filter (focus) as focus_ref,
    min(ref) as first_ref,
    list(ref) as refs,
    list(ref) filter (intervention) as intervention_refs,
    list(ref) filter (intervention or not focus) as control_refs
from reports
group by subject_id, hadm_id
