-- What each encounter is, and the admission that it belongs to.
{% set inpatient = "('IMP', 'ACUTE', 'NONAC', 'OBSENC', 'SS')" %}

with places as (
    select
        encounter,
        bool_or(kind in ('ward', 'icu')) as on_ward,
        bool_and(coalesce(kind = 'icu', false)) as only_icu,
        arg_min(name, number) as careunit
    from {{ ref('encounter_locations') }}
    group by encounter
),

described as (
    select
        own.* exclude (encounter, locations, diagnoses, known_as),
        own.encounter as part_of,
        places.careunit,
        {{ clock('own.started') }} as began,
        {{ clock('own.ended') }} as finished,
        {{ unusable('own', ['cancelled', 'planned'], 'own.started') }} as left_out,
        coalesce(places.only_icu, false) or {{ names_icu('own.types') }} or own.numbered_as like '%/encounter-icu' as in_icu,
        list_filter(own.classes, lambda one: one.class.code in {{ inpatient }})[1].period.start as admitted,
        -- Some servers have classes of their own.
        coalesce(own.class, '') not in ('AMB', 'EMER', 'FLD', 'HH', 'PRENC', 'VR') as has_other_class,
        concat_ws('|', own.class, own.class_label, own.types) as labels,
        coalesce(
            upper(own.class) in {{ inpatient }} or admitted is not null
            or (has_other_class and {{ lists('labels', 'I|inpatient( encounter| admission| stay)?|(hospital )?admission|observation') }})
            -- The class may say how a stay began. MIMIC-IV on FHIR gives none of its admissions the class IMP.
            or own.numbered_as like '%/encounter-hosp'
            or (places.on_ward and own.admitted_from.code is not null and cast(finished as date) > cast(began as date)),
            false
        ) as in_hospital,
        own.class = 'EMER' or (has_other_class and {{ lists('labels', 'E|emergency( room)?( visit)?') }}) as in_emergency
    from {{ source('raw', 'encounter') }} as own
    left join places on own.id = places.encounter
),

classed as (
    select
        own.*,
        case
            when own.left_out is not null then 'void'
            when above.id is null and own.in_hospital then 'admission'
            when above.id is not null and own.in_icu then 'icu'
            when own.in_emergency then 'emergency'
            when above.id is not null then 'part'
            else 'other'
        end as kind,
        coalesce(top.id, above.id) as within
    from described as own
    left join described as above on own.part_of = above.id and above.in_hospital and above.left_out is null
    left join described as top on above.part_of = top.id and top.in_hospital and top.left_out is null
),

-- An emergency visit led to the admission that is part of it, or that began before it was an hour over.
led_to as (
    select visits.id, arg_min(admissions.id, (admissions.began, admissions.id)) as hadm_id
    from classed as visits
    inner join classed as admissions on visits.patient = admissions.patient
    where
        visits.kind = 'emergency' and admissions.kind = 'admission'
        and (
            admissions.part_of = visits.id
            or admissions.began between visits.began and coalesce(visits.finished, visits.began) + interval 1 hour
        )
    group by visits.id
)

select classed.*, if(classed.kind = 'admission', classed.id, coalesce(classed.within, led_to.hadm_id)) as hadm_id
from classed
left join led_to on classed.id = led_to.id
