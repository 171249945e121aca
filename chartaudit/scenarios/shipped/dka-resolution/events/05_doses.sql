-- eMAR calls most insulins by that word alone. Its details say more.
with products as (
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
)

select
    subject_id,
    ref,
    case
        when {{ matches(criteria, 'potassium', 'drug') }} then 'replacement'
        when {{ matches(criteria, 'dextrose', 'drug') }} and {{ matches(criteria, 'fluid', 'route') }}
            then if(ref in (select carriers.ref from carriers), null, 'dextrose')
        when not {{ matches(criteria, 'insulin', 'drug') }} then null
        when {{ matches(criteria, 'long_acting', 'drug') }} or products.is_basal then 'long_acting'
        when products.is_infused then null
        when {{ matches(criteria, 'drip', 'route') }} then 'infusion'
        when {{ matches(criteria, 'bolus', 'route') }} then 'bolus'
        when {{ matches(criteria, 'subcutaneous', 'route') }} then if(recorded_in = 'emar', 'unnamed', 'short_acting')
    end as kind,
    given_at as started_at,
    ended_at
from {{ ref('administrations') }} as given
left join products on given.emar_id = products.emar_id
where subject_id in (select stays.subject_id from stays)
