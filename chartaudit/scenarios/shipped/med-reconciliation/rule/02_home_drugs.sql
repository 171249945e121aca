-- The source gives a drug a row for each of its classes.
select
    visits.hadm_id,
    visits.stay_id,
    regexp_extract(lower(drugs.name), '[a-z]{4,}') as word,
    min(drugs.ref) as ref,
    list(drugs.ref) as refs,
    bool_and({{ matches(criteria, 'minor', "concat_ws(' ', drugs.name, drugs.etcdescription)") }}) as is_minor
from {{ ref('stg_medrecon') }} as drugs
inner join {{ ref('stg_edstays') }} as visits on drugs.stay_id = visits.stay_id
where visits.hadm_id in (select admission.hadm_id from admission)
group by visits.hadm_id, visits.stay_id, word
