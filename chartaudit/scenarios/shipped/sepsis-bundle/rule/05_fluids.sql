select
    subject_id,
    ref,
    starttime as done_at,
    case
        when {{ has_itemid(criteria, 'emergency_total') }} then 'emergency_total'
        when {{ has_itemid(criteria, 'theatre_total') }} then 'theatre_total'
        when not {{ has_itemid(criteria, 'crystalloid') }} then null
        when {{ matches(criteria, 'bolus', 'ordercategoryname') }} then 'bolus'
        when
            {{ matches(criteria, 'infusion', 'ordercategoryname') }}
            and rate > {{ threshold(criteria, 'resuscitation_rate') }} then 'bolus'
    end as kind,
    try_cast(amount * if(amountuom = 'L', 1000, 1) as decimal(18, 1)) as result,
    try_cast(nullif(patientweight, 0) as decimal(18, 1)) as weight
from {{ ref('stg_inputevents') }}
where kind is not null and amount > 0
