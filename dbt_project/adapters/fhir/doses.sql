{% set withheld = "concat_ws('|', own.method, own.reasons)" %}

with own as (
    select
        *,
        coalesce(timed, started) as began,
        -- MIMIC-IV on FHIR calls every entry completed, and keeps what happened as the method.
        coalesce(method_system like '%/mimic-medication-method', false) as method_is_event,
        coalesce(drug.system like '%/mimic-medication-%', false) as from_mimic,
        coalesce(rate.value, rate_ratio.numerator.value / coalesce(rate_ratio.denominator.value, 1)) as speed
    from {{ source('raw', 'medication_administration') }}
),

formulary as (
    select formulary_code, mode(name order by name) as name from {{ ref('medications') }}
    group by formulary_code
),

named as (
    select own.*, {{ drug_of('own') }}, {{ clock('own.began') }} as given
    from own
    left join {{ ref('medications') }} as medications on own.medication = medications.id
)

select
    own.id,
    own.patient as subject_id,
    {{ admission('own') }} as hadm_id,
    {{ stay('stay_id') }} as stay_id,
    if(requests.left_out is null, requests.id, null) as pharmacy_id,
    coalesce(own.name, formulary.name, requests.name) as name,
    own.code_system,
    own.code,
    own.began,
    own.given,
    if(length(own.ended) > 10 and own.ended != own.began, own.ended, null) as ended,
    case
        when own.method_is_event and own.status = 'completed' then own.method
        when own.status = 'not-done' or {{ says(withheld, 'not (given|administered)|refused|\\b(with)?held\\b') }} then 'Not Given'
        when own.status = 'on-hold' then 'Hold Dose'
        when own.status = 'in-progress' then 'Started'
        when own.status in ('completed', 'stopped') and own.ended != own.began and own.speed is not null then 'Started'
        when own.status = 'stopped' then if(own.ended != own.began, 'Started', 'Stopped')
        when own.status = 'completed' and not (own.from_mimic and own.method is null) then 'Administered'
        else 'Not stated'
    end as event,
    own.route,
    own.method,
    own.category,
    own.dose.value as dose,
    {{ unit_of('own.dose') }} as dose_unit,
    own.speed as rate,
    coalesce(
        {{ unit_of('own.rate') }}, {{ unit_of('own.rate_ratio.numerator') }} || '/' || {{ unit_of('own.rate_ratio.denominator') }}
    ) as rate_unit,
    own.request,
    coalesce(
        {{ stay('kind') }} = 'icu' and event in ('Started', 'Administered') and own.dose.value is not null
        and (own.code_system = 'mimic' or (own.speed is not null and own.ended is not null)),
        false
    ) as is_icu_input,
    {{ unusable('own', [], 'own.began') }} as left_out,
    own.place
from named as own
left join formulary on own.code = formulary.formulary_code and own.code_system like '%formulary%'
left join {{ ref('requests') }} as requests on own.request = requests.id
left join {{ ref('encounters') }} as encounters on own.encounter = encounters.id
{{ join_stay(ref('unit_stays'), 'own.patient', 'own.encounter', 'own.given') }}
