with emergency as (
    select subject_id, ref, 'vitalsign' as recorded_in, charttime, heartrate, sbp, dbp, resprate, o2sat, temperature
    from {{ ref('stg_vitalsign') }}

    union all

    -- Triage has no time of its own.
    select
        triage.subject_id,
        triage.ref,
        'triage' as recorded_in,
        stays.intime as charttime,
        triage.heartrate,
        triage.sbp,
        triage.dbp,
        triage.resprate,
        triage.o2sat,
        triage.temperature
    from {{ ref('stg_triage') }} as triage
    inner join {{ ref('stg_edstays') }} as stays on triage.stay_id = stays.stay_id
),

charted as (
    select
        subject_id,
        ref,
        recorded_in,
        charttime,
        unnest(['heart_rate', 'systolic', 'diastolic', 'respiratory_rate', 'saturation', 'temperature']) as vital,
        unnest([heartrate, sbp, dbp, resprate, o2sat, temperature]) as reading
    from emergency

    union all

    select
        flowsheet.subject_id,
        flowsheet.ref,
        'chartevents' as recorded_in,
        flowsheet.charttime,
        items.vital,
        flowsheet.valuenum as reading
    from {{ ref('stg_chartevents') }} as flowsheet
    inner join {{ ref('vital_items') }} as items on flowsheet.itemid = items.itemid
    where items.in_rules
),

-- Either scale turns up under either label, and their plausible ranges do not overlap.
in_celsius as (
    select
        * exclude (reading),
        try_cast(if(vital = 'temperature' and reading > 60, (reading - 32) / 1.8, reading) as decimal(18, 2)) as result
    from charted
)

select in_celsius.*
from in_celsius
inner join {{ ref('vital_bounds') }} as bounds on in_celsius.vital = bounds.vital
where in_celsius.result between bounds.lowest and bounds.highest
