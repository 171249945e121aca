-- What each visit is, and the admission that it belongs to.
with units as (
    select visit, bool_or(kind in ('ward', 'icu')) as on_ward from {{ ref('details') }}
    group by visit
),

described as (
    select distinct on (own.visit_occurrence_id, own.person_id, own.visit_concept_id, started, ended)
        own.visit_occurrence_id as id,
        own.person_id,
        own.visit_concept_id as concept_id,
        {{ moment('own', 'visit_start') }} as started,
        {{ moment('own', 'visit_end') }} as ended,
        {{ clock('started') }} as began,
        {{ clock('ended') }} as finished,
        coalesce(own.admitted_from_concept_id, own.admitting_source_concept_id) as from_id,
        coalesce(own.admitted_from_source_value, own.admitting_source_value) as from_value,
        coalesce(own.discharged_to_concept_id, own.discharge_to_concept_id) as to_id,
        coalesce(own.discharged_to_source_value, own.discharge_to_source_value) as to_value,
        coalesce(given.name, known.word, standard.name, 'visit concept ' || own.visit_concept_id) as type,
        known.kind as standard_kind,
        case
            when known.kind in ('admission', 'icu') then 'admission'
            -- The concept may say how a stay began. MIMIC-IV's gives only 13 of 275 admissions the inpatient one.
            when from_value is not null and given.vocabulary like '%admission_type' then 'admission'
            when units.on_ward and from_value is not null and cast(finished as date) > cast(began as date) then 'admission'
            when known.kind = 'emergency' then 'emergency'
            else 'other'
        end as kind,
        own.place
    from {{ source('raw', 'visit_occurrence') }} as own
    {{ join_concepts(ref('concepts'), 'own', 'visit') }}
    left join units on own.visit_occurrence_id = units.visit
    left join {{ ref('standard_concepts') }} as known
        on own.visit_concept_id = known.id and known.kind in ('admission', 'icu', 'emergency')
    order by own.place
),

-- An ICU visit inside an admission is part of it, and an emergency visit led to one that began before it was an hour over.
joined as (
    select visits.id, arg_min(admissions.id, (admissions.began, admissions.id)) as hadm_id
    from described as visits
    inner join described as admissions on visits.person_id = admissions.person_id
    where
        admissions.kind = 'admission' and admissions.standard_kind is distinct from 'icu'
        and (
            (visits.standard_kind = 'icu' and visits.began between admissions.began and admissions.finished)
            or (
                visits.kind = 'emergency'
                and admissions.began between visits.began and coalesce(visits.finished, visits.began) + interval 1 hour
            )
        )
    group by visits.id
)

select
    described.* replace (if(described.standard_kind = 'icu' and joined.id is not null, 'icu', described.kind) as kind),
    coalesce(joined.hadm_id, if(described.kind = 'admission', described.id, null)) as hadm_id
from described
left join joined on described.id = joined.id
