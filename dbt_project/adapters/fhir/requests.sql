select
    own.id,
    own.patient as subject_id,
    {{ admission('own') }} as hadm_id,
    {{ drug_of('own') }},
    own.authored,
    own.status,
    coalesce(own.bounds.start, own.valid.start, own.authored) as starttime,
    if(length(coalesce(own.bounds.end, own.valid.end)) >= 10, coalesce(own.bounds.end, own.valid.end), null) as stoptime,
    own.route,
    own.frequency,
    own.dose.value as dose,
    {{ unit_of('own.dose') }} as dose_unit,
    coalesce(
        {{ unusable('own', ['cancelled', 'draft'], 'starttime') }},
        case
            when own.forbids then 'since it forbids the drug'
            when own.intent in ('proposal', 'plan', 'option') then 'since it is no order'
            when own.reported or {{ lists('own.categories', 'community|discharge|patientspecified') }}
                then 'since it is for use at home'
        end
    ) as left_out,
    own.place
from {{ source('raw', 'medication_request') }} as own
left join {{ ref('medications') }} as medications on own.medication = medications.id
left join {{ ref('encounters') }} as encounters on own.encounter = encounters.id
