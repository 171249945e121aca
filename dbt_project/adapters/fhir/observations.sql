{{ config(materialized='view') }}

with own as (
    select
        own.* replace (
            coalesce(own.timed, own.started, own.instant, specimen.collected, specimen.collection_started, report.timed) as timed,
            coalesce(own.encounter, report.encounter) as encounter,
            coalesce(own.specimen, report.specimen) as specimen,
            if(report.in_error, 'entered-in-error', own.status) as status,
            nullif(concat_ws(' ', own.comments, specimen.comments), '') as comments
        ),
        specimen.type as specimen_type,
        report.in_laboratory,
        report.in_microbiology
    from {{ source('raw', 'observation') }} as own
    left join {{ ref('report_results') }} as report on own.id = report.id
    left join {{ source('raw', 'specimen') }} as specimen on coalesce(own.specimen, report.specimen) = specimen.id
)

select own.*, {{ admission('own') }} as hadm_id, {{ unusable('own', ['cancelled', 'registered'], 'own.timed') }} as left_out
from own
left join {{ ref('encounters') }} as encounters on own.encounter = encounters.id
