{% set discharge = '18842-5|11490-0|28655-9|34105-7|34106-5|373942005|[^|]*discharge summar[^|]*' %}
{% set radiology = 'RAD|CT|NMR|NMS|RUS|RX|LP29684-5|18748-4|18726-0|68604-8|75490-3|(diagnostic )?(imaging|radiology)[^|]*' %}

with relations as (
    select unnest(relations) as one from {{ source('raw', 'document_reference') }}
    where status is distinct from 'entered-in-error'
),

roles as (
    select author, if(min(role) = max(role), min(role), null) as role
    from (select unnest([id, practitioner]) as author, role from {{ source('raw', 'practitioner_role') }})
    group by author
),

own as (
    select
        'DocumentReference' as resource,
        id,
        patient,
        encounter,
        if(document_status = 'entered-in-error', document_status, status) as status,
        coalesce(type_label, type) as title,
        concat_ws('|', types, categories) as labels,
        started,
        written,
        author,
        attachments,
        coalesce(list_contains(list_transform(relations, lambda one: one.code), 'appends'), false) as is_addendum,
        -- The status superseded is not enough: Synthea gives it to all but a patient's latest note.
        coalesce(id in (select one.id from relations where one.code = 'replaces'), false) as is_replaced,
        place
    from {{ source('raw', 'document_reference') }}

    union all by name

    select
        'DiagnosticReport' as resource,
        -- Two types of resource may share an id.
        if(id in (select id from {{ source('raw', 'document_reference') }}), 'report-' || id, id) as id,
        patient,
        encounter,
        status,
        code.label as title,
        concat_ws('|', types, categories) as labels,
        coalesce(timed, started) as started,
        issued as written,
        attachments,
        conclusion,
        false as is_addendum,
        false as is_replaced,
        place
    from {{ source('raw', 'diagnostic_report') }}
    where attachments is not null or conclusion is not null
),

-- Several attachments are one document in several formats.
texts as (
    select
        listed.place,
        listed.id,
        arg_min(coalesce(listed.one.text, files.text), listed.number) as text,
        bool_or(listed.one.inline or files.id is not null) as is_exported
    from (select place, id, unnest(attachments) as one, generate_subscripts(attachments, 1) as number from own) as listed
    left join {{ source('raw', 'binary') }} as files on listed.one.binary = files.id
    group by listed.place, listed.id
),

documents as (
    select
        own.resource,
        own.id as note_id,
        own.patient as subject_id,
        {{ admission('own') }} as hadm_id,
        own.title,
        own.is_addendum,
        case
            when {{ lists('own.labels', discharge) }} then 'discharge'
            when {{ lists('own.labels', radiology) }} then 'radiology'
            else 'notes'
        end as home,
        -- A report is timed by its exam, and a note by its writing.
        if(home = 'radiology' and not own.is_addendum, coalesce(own.started, own.written), coalesce(own.written, own.started))
            as charttime,
        own.written as storetime,
        roles.role as author_role,
        coalesce(texts.text, own.conclusion) as text,
        coalesce(
            {{ unusable('own', ['cancelled', 'registered'], 'charttime') }},
            case
                when own.is_replaced then 'since another note replaces it'
                when coalesce(texts.text, own.conclusion) is not null then null
                when texts.is_exported then 'since its attachment is not plain text or HTML'
                else 'since its attachment is not in the export'
            end
        ) as left_out,
        own.place
    from own
    left join texts on own.place = texts.place and own.id is not distinct from texts.id
    left join roles on own.author = roles.author
    left join {{ ref('encounters') }} as encounters on own.encounter = encounters.id
),

-- US Core asks for a note to be served as both types. The report is kept if it is radiology's, since it names the exam.
twice as (
    select
        subject_id,
        hash(text) as words,
        if(bool_or(resource = 'DiagnosticReport' and home != 'notes'), 'DocumentReference', 'DiagnosticReport') as copy
    from documents
    where left_out is null
    group by all
    having count(distinct resource) = 2 and count(*) filter (resource = 'DiagnosticReport') * 2 = count(*)
)

select
    documents.* exclude (resource) replace (
        coalesce(documents.left_out, if(twice.copy is null, null, 'since it is both a report and a document')) as left_out
    )
from documents
left join twice
    on documents.subject_id = twice.subject_id and hash(documents.text) = twice.words and documents.resource = twice.copy
