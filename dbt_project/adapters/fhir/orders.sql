with replaced as (
    select old, min(id) as id
    from (select id, unnest(replaces) as old from {{ source('raw', 'service_request') }} where status != 'entered-in-error')
    group by old
)

select
    own.id as poe_id,
    own.patient as subject_id,
    {{ admission('own') }} as hadm_id,
    coalesce(own.authored, own.timed) as ordertime,
    if({{ lists('own.categories', '363679005|imaging|radiology') }}, 'Radiology', own.category) as order_type,
    coalesce(own.code.label, own.code.code) as order_subtype,
    -- A revoked order was called off, unless another took its place.
    if(own.status = 'revoked' and replaced.id is null, 'D/C', 'New') as transaction_type,
    replaced.id as discontinued_by_poe_id,
    own.status as order_status,
    own.details,
    coalesce(
        {{ unusable('own', ['draft'], 'ordertime') }},
        case
            when own.forbids then 'since it forbids the service'
            when own.intent in ('proposal', 'plan', 'option') then 'since it is no order'
        end
    ) as left_out,
    own.place
from {{ source('raw', 'service_request') }} as own
left join replaced on own.id = replaced.old
left join {{ ref('encounters') }} as encounters on own.encounter = encounters.id
