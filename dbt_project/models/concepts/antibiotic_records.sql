{% set criteria = ref('shared_criteria') %}

with records as not materialized (
    select subject_id, ref, recorded_in, 'given' as shown_by, drug, route, given_at as started_at, given_at as ended_at
    from {{ ref('administrations') }}

    union all

    select
        subject_id,
        ref,
        'emar' as recorded_in,
        if({{ matches(criteria, 'dose_withheld', 'event_txt') }}, 'withheld', 'unconfirmed') as shown_by,
        medication as drug,
        null as route,
        charttime as started_at,
        charttime as ended_at
    from {{ ref('stg_emar') }}
    where event_txt is null or event_txt not in {{ matching_spellings(criteria, 'dose_given', 'event_txt', ref('stg_emar')) }}

    union all

    select
        subject_id,
        ref,
        'pyxis' as recorded_in,
        'dispensed' as shown_by,
        name as drug,
        null as route,
        charttime as started_at,
        charttime as ended_at
    from {{ ref('stg_pyxis') }}

    union all

    select
        subject_id,
        ref,
        'prescriptions' as recorded_in,
        'ordered' as shown_by,
        drug,
        route,
        starttime as started_at,
        greatest(starttime, stoptime) as ended_at
    from {{ ref('stg_prescriptions') }}
),

spellings as (
    select distinct drug from records
),

-- Each spelling is matched once, however many rows use it.
agents as (
    select spellings.drug, min(antibiotics.agent) as agent
    from spellings
    inner join {{ ref('antibiotics') }} as antibiotics on regexp_matches(lower(spellings.drug), antibiotics.pattern)
    group by spellings.drug
    -- As a plain condition, DuckDB would test it on every record.
    having not bool_or({{ matches(criteria, 'not_systemic', 'spellings.drug') }})
)

select
    records.* exclude (drug, route),
    agents.agent,
    records.route is not null as has_route,
    {{ matches(criteria, 'enteral_route', 'records.route') }} as enteral
from records
inner join agents on records.drug = agents.drug
where
    not {{ matches(criteria, 'local_route', 'records.route') }}
    -- The gut does not absorb vancomycin.
    and not (agents.agent = 'vancomycin' and enteral)
