{{ config(materialized='view') }}

with records as not materialized (
    select subject_id, ref, true as given, drug, route, given_at as started_at, ended_at, amount, emar_id, linkorderid
    from {{ ref('administrations') }}
    union all by name
    select subject_id, ref, false as given, drug, route, starttime as started_at, starttime as ended_at
    from {{ ref('stg_prescriptions') }}
),

-- Each spelling is matched once, however many rows use it.
routed as (
    select
        *,
        {{ matches(criteria, 'bolus', 'route') }} or {{ matches(criteria, 'for_potassium', 'drug') }} as is_bolus,
        {{ matches(criteria, 'infusion', 'route') }} as is_infusion
    from (select distinct drug, route from records) as spellings
),

named as (
    select
        *,
        case
            when {{ matches(criteria, 'circuit', 'drug') }} then null
            when {{ matches(criteria, 'calcium', 'drug') }} then 'calcium'
            when {{ matches(criteria, 'dextrose', 'drug') }} then 'dextrose'
            when {{ matches(criteria, 'slow_insulin', 'drug') }} then null
            when {{ matches(criteria, 'insulin', 'drug') }}
                then case when is_bolus then 'insulin_bolus' when is_infusion then 'insulin_infusion' else 'other_insulin' end
            when {{ matches(criteria, 'bicarbonate', 'drug') }} and (is_bolus or is_infusion) then 'bicarbonate'
            when {{ matches(criteria, 'albuterol', 'drug') }} then 'albuterol'
            when {{ matches(criteria, 'loop_diuretic', 'drug') }} then 'diuretic'
            when {{ matches(criteria, 'binder', 'drug') }} then 'binder'
        end as kind
    from routed
)

select subject_id, ref, given, kind, started_at, ended_at, amount, emar_id, linkorderid
from records
inner join named on records.drug = named.drug and records.route is not distinct from named.route
where kind is not null
