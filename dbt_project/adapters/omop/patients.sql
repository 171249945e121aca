select
    person.person_id as subject_id,
    case person.gender_concept_id when '8532' then 'F' when '8507' then 'M' else person.gender_source_value end as gender,
    concat(
        person.year_of_birth,
        '-' || lpad(person.month_of_birth, 2, '0') || coalesce('-' || lpad(person.day_of_birth, 2, '0'), '')
    ) as birth_date,
    deaths.died as dod,
    person.place
from {{ source('raw', 'person') }} as person
left join {{ ref('deaths') }} as deaths on person.person_id = deaths.person_id
