with listed as (
    select id as encounter, unnest(diagnoses) as one from {{ source('raw', 'encounter') }}
),

ranked as (
    select
        encounter,
        one.id,
        -- The admitting diagnosis has a first rank too, and is not the principal one.
        min(one.rank) filter (not {{ lists('one.role', 'AD|CC|pre-op|admission diagnosis') }}) as seq_num
    from listed
    group by all
),

links as (
    select id, encounter from {{ source('raw', 'condition') }}
    union
    select id, encounter from ranked
),

-- One diagnosis can need several ICD codes, as diabetes with kidney disease does. Only the first has its rank.
coded as (
    select * exclude (codes), true as is_first from {{ source('raw', 'condition') }}

    union all by name

    select distinct * exclude (codes, further) replace (further as code), false as is_first
    from (select *, unnest(codes) as further from {{ source('raw', 'condition') }})
    where further.system like 'icd%' and further.system = code.system and further.code != code.code
)

select
    own.patient as subject_id,
    encounters.hadm_id,
    encounters.id as encounter,
    encounters.kind,
    if(own.is_first, ranked.seq_num, null) as seq_num,
    own.code.system as code_system,
    own.code.code,
    own.code.label,
    case
        when {{ lists('own.verification', 'entered-in-error|refuted') }} then 'since it was refuted or entered in error'
        when {{ lists('own.verification', 'unconfirmed|provisional|differential') }} then 'since it was not confirmed'
        when coalesce(own.code.code, own.code.label) is null then 'since it has no code'
        when encounters.id is null and links.encounter is not null then 'since its encounter is not in the export'
        when encounters.hadm_id is null and encounters.kind is distinct from 'emergency' then 'since it is of no admission'
    end as left_out,
    own.place
from coded as own
left join links on own.id = links.id
left join ranked on links.id = ranked.id and links.encounter = ranked.encounter
left join {{ ref('encounters') }} as encounters on coalesce(links.encounter, own.encounter) = encounters.id
qualify links.encounter is not null or count(links.encounter) over (partition by own.id) = 0
