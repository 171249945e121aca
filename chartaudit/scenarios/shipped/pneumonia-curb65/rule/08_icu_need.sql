with needs as (
    select subject_id, ref, starttime as shown_at from {{ ref('stg_procedureevents') }}
    where {{ has_itemid(criteria, 'ventilation') }}
    union all
    select subject_id, ref, starttime as shown_at from {{ ref('stg_inputevents') }}
    where {{ has_itemid(criteria, 'infusion') }} and rate > 0
    union all
    select subject_id, ref, charttime as shown_at from {{ ref('vital_signs') }}
    where
        recorded_in != 'chartevents' and (
            (vital = 'systolic' and result < {{ threshold(criteria, 'hypotension') }})
            or (vital = 'saturation' and result < {{ threshold(criteria, 'hypoxemia') }})
        )
)

select placement.subject_id, placement.hadm_id, arg_min(needs.ref, (needs.shown_at, needs.ref)) as need_ref
from placement
inner join admission on placement.subject_id = admission.subject_id and placement.hadm_id = admission.hadm_id
inner join needs on placement.subject_id = needs.subject_id
where
    placement.place = 'intensive care'
    and needs.shown_at between admission.arrival and placement.placed_at + {{ hours(criteria, 'support_hours') }}
group by placement.subject_id, placement.hadm_id
