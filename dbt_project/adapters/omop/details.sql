-- A visit's details are its units, and may also be its services or just the visit again.
select
    own.visit_detail_id as id,
    own.visit_occurrence_id as visit,
    {{ moment('own', 'visit_detail_start') }} as intime,
    {{ moment('own', 'visit_detail_end') }} as outtime,
    coalesce(site.care_site_name, known.word, given.name, standard.name) as careunit,
    case
        when given.vocabulary like '%\_service' escape '\' and given.vocabulary not like '%place_of%' then 'service'
        when given.vocabulary like '%admission_type' then null
        when known.kind is not null then known.kind
        when {{ names_icu("concat_ws('|', site.care_site_name, standard.name)") }} then 'icu'
        when {{ names_emergency('site.care_site_name') }} then 'emergency'
        when site.care_site_id is not null then 'ward'
    end as kind,
    own.place
from {{ source('raw', 'visit_detail') }} as own
{{ join_concepts(ref('concepts'), 'own', 'visit_detail') }}
left join (select distinct on (care_site_id) * from {{ source('raw', 'care_site') }} order by care_site_id, place) as site
    on own.care_site_id = site.care_site_id
left join {{ ref('standard_concepts') }} as known on own.visit_detail_concept_id = known.id and known.kind in ('icu', 'emergency')
