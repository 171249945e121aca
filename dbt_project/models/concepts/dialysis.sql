{% set criteria = ref('shared_criteria') %}

with charted as (
    select subject_id, hadm_id, ref, starttime as started_at, endtime as ended_at, false as ends_session
    from {{ ref('stg_procedureevents') }}
    where {{ has_itemid(criteria, 'dialysis') }}

    union all

    -- Days of dialysis can be on the flowsheet alone. A session that removed no fluid has a total of zero.
    select
        subject_id,
        hadm_id,
        ref,
        charttime as started_at,
        charttime as ended_at,
        {{ has_itemid(criteria, 'dialysis_total') }} as ends_session
    from {{ ref('stg_chartevents') }}
    where
        ({{ has_itemid(criteria, 'dialysis_running') }} or {{ has_itemid(criteria, 'dialysis_total') }})
        and (ends_session or valuenum is distinct from 0)
),

paused as (
    select
        *,
        max(ended_at) over (
            partition by subject_id order by started_at, ref rows between unbounded preceding and 1 preceding
        ) + {{ hours(criteria, 'dialysis_pause_hours') }} as resumes_by
    from charted
)

select
    * exclude (resumes_by),
    'charted' as shown_by,
    max(if(started_at <= resumes_by, null, started_at)) over (partition by subject_id order by started_at, ref) as begun_at
from paused

union all by name

select subject_id, hadm_id, ref, 'ordered' as shown_by, ordertime as started_at, ordertime as ended_at
from {{ ref('stg_poe') }}
where
    transaction_type is distinct from 'D/C'
    and {{ matches(criteria, 'dialysis_order', "concat_ws(' ', order_type, order_subtype)") }}

union all by name

-- A billed procedure has a date only, so it spans its day.
select
    billed.subject_id,
    billed.hadm_id,
    billed.ref,
    'billed' as shown_by,
    cast(billed.chartdate as timestamp) as started_at,
    billed.chartdate + to_seconds(86399) as ended_at
from {{ ref('stg_procedures_icd') }} as billed
where {{ has_code(criteria, 'dialysis_procedure', 'billed') }}
