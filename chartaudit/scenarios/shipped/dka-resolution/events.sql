-- The results and doses around each case's window. A result starts and ends when it was drawn.
with cases as (select * from {{ ref('cases') }}),

stays as (
    select distinct stays.subject_id, stays.stay_id, stays.intime
    from {{ ref('stg_icustays') }} as stays
    inner join cases on stays.stay_id = cases.stay_id
),

-- eMAR calls most insulins by that word alone. Its details say more.
products as (
    select
        emar_id,
        bool_or({{ matches(criteria, 'long_acting', 'product_description') }}) as is_basal,
        bool_or({{ matches(criteria, 'infused', 'administration_type') }}) as is_infused
    from {{ ref('stg_emar_detail') }}
    where subject_id in (select stays.subject_id from stays)
    group by emar_id
),

carriers as (
    select ref from {{ ref('stg_inputevents') }}
    where subject_id in (select stays.subject_id from stays) and totalamount <= {{ threshold(criteria, 'carrier_ml') }}
    qualify count(distinct itemid) over (partition by subject_id, orderid) > 1
),

results as (
    select
        subject_id,
        specimen_id,
        ref,
        if({{ has_itemid(criteria, 'blood_ketones') }}, 'ketones', analyte) as kind,
        charttime as started_at,
        charttime as ended_at,
        coalesce(storetime, charttime) as reported_at,
        result
    from {{ ref('lab_results') }}
    where
        kind in (
            'glucose', 'sodium', 'chloride', 'bicarbonate', 'reported_anion_gap', 'ph', 'ketones', 'potassium', 'creatinine'
        )
        and result is not null and not (kind = 'potassium' and hemolysed)
        and subject_id in (select stays.subject_id from stays)
),

-- The laboratory's own gap often includes potassium, and the limit does not. A gap's `ref` is those of its three results.
gaps as (
    select
        subject_id,
        string_agg(ref, ' ' order by ref) as ref,
        'anion_gap' as kind,
        started_at,
        started_at as ended_at,
        max(result) filter (results.kind = 'sodium') - max(result) filter (results.kind = 'chloride')
        - max(result) filter (results.kind = 'bicarbonate') as result
    from results
    where results.kind in ('sodium', 'chloride', 'bicarbonate')
    group by subject_id, specimen_id, started_at
    having count(distinct results.kind) = 3
),

events as (
    select * exclude (specimen_id) from results

    union all by name

    select * from gaps

    union all by name

    select
        subject_id,
        ref,
        if({{ has_itemid(criteria, 'pump') }}, 'pump', 'fingerstick') as kind,
        charttime as started_at,
        charttime as ended_at,
        try_cast(valuenum as decimal(18, 4)) as result
    from {{ ref('stg_chartevents') }}
    where ({{ has_itemid(criteria, 'fingerstick') }} or {{ has_itemid(criteria, 'pump') }}) and valuenum > 0

    union all by name

    select
        subject_id,
        ref,
        case
            when {{ matches(criteria, 'potassium', 'drug') }} then 'replacement'
            when {{ matches(criteria, 'dextrose', 'drug') }} and {{ matches(criteria, 'fluid', 'route') }}
                then if(ref in (select carriers.ref from carriers), null, 'dextrose')
            when not {{ matches(criteria, 'insulin', 'drug') }} then null
            when {{ matches(criteria, 'long_acting', 'drug') }} then 'long_acting'
            when products.is_basal then 'long_acting'
            when products.is_infused then null
            when {{ matches(criteria, 'drip', 'route') }} then 'infusion'
            when {{ matches(criteria, 'bolus', 'route') }} then 'bolus'
            when {{ matches(criteria, 'subcutaneous', 'route') }} then if(recorded_in = 'emar', 'unnamed', 'short_acting')
        end as kind,
        given_at as started_at,
        ended_at
    from {{ ref('administrations') }} as doses
    left join products on doses.emar_id = products.emar_id
    where subject_id in (select stays.subject_id from stays)
)

select stays.stay_id, events.* exclude (subject_id)
from stays
inner join events on stays.subject_id = events.subject_id
where
    events.kind is not null
    and events.ended_at >= stays.intime - {{ hours(criteria, 'before_hours') }}
    and events.started_at <= stays.intime + {{ hours(criteria, 'late_to_hours') }}
