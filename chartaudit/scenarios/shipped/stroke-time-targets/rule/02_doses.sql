-- One row a visit that had a thrombolytic, with its needle time.
with given as (
    select subject_id, ref, emar_id, given_at, amount
    from {{ ref('administrations') }}
    where
        {{ has_itemid(criteria, 'alteplase') }}
        or (
            {{ matches(criteria, 'lytic', 'drug') }} and not {{ matches(criteria, 'clearance', 'drug') }}
            and (route is null or {{ matches(criteria, 'intravenous', 'route') }})
        )
),

-- A catheter dose can be charted under the plain name of the drug.
entries as (
    select
        emar.emar_id,
        bool_or({{ matches(criteria, 'bolus', 'emar.event_txt') }}) as is_bolus,
        max(try_cast(coalesce(details.dose_due, details.dose_given) as double)) as amount
    from {{ ref('stg_emar') }} as emar
    left join {{ ref('stg_emar_detail') }} as details on emar.emar_id = details.emar_id
    where emar.emar_id in (select given.emar_id from given)
    group by emar.emar_id
)

select
    visit.hadm_id,
    visit.stay_id,
    -- The bolus in eMAR times the needle, even where another record is earlier.
    coalesce(min(given.given_at) filter (entries.is_bolus), min(given.given_at)) as needle_at,
    arg_min(
        { 'ref': given.ref, 'is_bolus': entries.is_bolus }, (entries.is_bolus is not true, given.given_at, given.ref)
    ) as first_dose,
    list(given.ref) as dose_refs
from visit
inner join given on visit.subject_id = given.subject_id and given.given_at between visit.arrival and visit.acute_end
left join entries on given.emar_id = entries.emar_id
where coalesce(coalesce(given.amount, entries.amount) > {{ threshold(criteria, 'catheter_mg') }}, true)
group by visit.hadm_id, visit.stay_id
