with reports as (
    select
        admission.subject_id, admission.hadm_id, exams.ref, exams.charttime, exams.modality, exams.done_elsewhere,
        exams.modality in ('ct', 'mri') and {{ matches(criteria, 'head', 'exams.exam') }} as of_head,
        -- An angiogram often begins with plain images, and only its text says so.
        of_head and exams.modality = 'ct' and {{ matches(criteria, 'contrast', 'exams.exam') }}
        and not {{ matches(criteria, 'plain', "concat_ws(' ', exams.exam, notes.text)") }} as contrast_only
    from admission
    inner join {{ ref('imaging_reports') }} as exams on admission.subject_id = exams.subject_id
    inner join {{ ref('stg_radiology') }} as notes on exams.note_id = notes.note_id
    where exams.charttime between admission.arrival and admission.departure
)

select
    subject_id,
    hadm_id,
    count(*) filter (modality = 'ct' and not done_elsewhere) as ct_reports,
    arg_min(ref, (charttime, ref)) filter (of_head and not contrast_only) as scan_ref,
    list(ref) filter (of_head and not contrast_only) as plain_refs,
    list(ref) filter (contrast_only) as contrast_refs,
    list(ref) filter (not contrast_only) as other_refs
from reports
group by subject_id, hadm_id
