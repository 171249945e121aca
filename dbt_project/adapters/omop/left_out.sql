select 'visit_detail' as what, 'since it is no unit of an admission' as reason, details.place
from {{ ref('details') }} as details
left join {{ ref('visits') }} as visits on details.visit = visits.id
where details.kind is null or details.kind = 'service' or visits.kind is distinct from 'admission'

union all by name

select
    'drug_exposure' as what,
    'since its type is neither an order nor a dose given' as reason,
    place,
    subject_id,
    if(hadm_id is null, null, 'emar') as home,
    code_system,
    code,
    label
from {{ ref('exposures') }}
where kind is null

union all by name

{{ lost_readings(ref('bedside'), 'measurement') }}

union all by name

select 'observation' as what, 'since it has neither a billed code nor a coded answer' as reason, place
from {{ source('raw', 'observation') }}
where
    coalesce(value_as_concept_id, '0') = '0'
    and place not in (select place from {{ ref('coded_events') }} where domain = 'observation')

union all by name

-- Its number or its written answer may be a score or a code status.
select reason, subject_id, 'chartevents' as home, unread.code_system, unread.code, label
from (
    select 'since it has no value' as reason, own.person_id as subject_id, {{ code_of('own', 'observation') }}
    from {{ source('raw', 'observation') }} as own
    {{ join_concepts(ref('concepts'), 'own', 'observation') }}
    where
        coalesce(own.value_as_concept_id, '0') = '0'
        and own.place not in (select place from {{ ref('coded_events') }} where domain = 'observation')
) as unread
left join {{ source('raw', 'known_items') }} as items on unread.code_system = items.code_system and unread.code = items.code
where items.home = 'chartevents' or regexp_matches(label, '[A-Za-z]{3}')
