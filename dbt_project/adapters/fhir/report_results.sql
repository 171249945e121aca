-- What a report says of its results, where they do not say it themselves.
with listed as (
    select
        unnest(results) as id,
        {{ lists('categories', 'MB|MCB|MYC|microbiology|18725-2') }} as in_microbiology,
        {{ lists('categories', 'LAB|CH|HM|BG|laboratory') }} as in_laboratory,
        status = 'entered-in-error' as in_error,
        specimen,
        encounter,
        coalesce(timed, started) as timed
    from {{ source('raw', 'diagnostic_report') }}
)

select
    id,
    bool_or(in_microbiology) as in_microbiology,
    bool_or(in_laboratory) as in_laboratory,
    bool_and(in_error) as in_error,
    min(specimen) as specimen,
    min(encounter) as encounter,
    min(timed) as timed
from listed
group by id
