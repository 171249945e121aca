with written as (
    select subject_id, hadm_id, ref, 'discharge' as source, note_type, null as author_role, charttime, text
    from {{ ref('stg_discharge') }}
    union all
    select subject_id, hadm_id, ref, 'radiology' as source, note_type, null as author_role, charttime, text
    from {{ ref('stg_radiology') }}
    union all
    select subject_id, hadm_id, ref, 'notes' as source, note_type, author_role, charttime, text
    from {{ ref('stg_notes') }}
)

select subject_id, hadm_id, ref, source, note_type, author_role, charttime, text
from written
where hadm_id is not null
union all
select
    written.subject_id, stay.hadm_id, written.ref, written.source,
    written.note_type, written.author_role, written.charttime, written.text
from written
inner join {{ ref('admission_windows') }} as stay
    on written.subject_id = stay.subject_id and written.charttime between stay.arrival and stay.departure
where written.hadm_id is null
