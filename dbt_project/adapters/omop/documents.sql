select
    own.note_id,
    own.person_id as subject_id,
    {{ admission('own') }} as hadm_id,
    coalesce(own.note_title, class.name, own.note_source_value, type.name) as title,
    concat_ws('|', own.note_title, class.name, own.note_source_value, type.name) as labels,
    {{ says('labels', 'addendum') }} as is_addendum,
    case
        when own.note_type_concept_id in ('32824', '44814637') or {{ says('labels', 'discharge.summar') }} then 'discharge'
        when own.note_type_concept_id in ('32841', '44814641') then 'radiology'
        when {{ says('labels', '(^|\\|)(radiology|(diagnostic )?imaging)') }} then 'radiology'
        else 'notes'
    end as home,
    {{ moment('own', 'note') }} as charttime,
    cast(null as varchar) as storetime,
    coalesce(specialty.name, provider.specialty_source_value) as author_role,
    own.note_text as text,
    if(own.note_text is null, 'since it has no text', null) as left_out,
    own.place
from {{ source('raw', 'note') }} as own
left join {{ ref('concepts') }} as class on own.note_class_concept_id = class.id
left join {{ ref('concepts') }} as type on own.note_type_concept_id = type.id
left join {{ source('raw', 'provider') }} as provider on own.provider_id = provider.provider_id
left join {{ ref('concepts') }} as specialty on provider.specialty_concept_id = specialty.id
left join {{ ref('visits') }} as visits on own.visit_occurrence_id = visits.id
