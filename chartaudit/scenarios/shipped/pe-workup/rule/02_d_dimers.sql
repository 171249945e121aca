select
    admission.hadm_id,
    min(labs.ref) as first_ref,
    bool_or(coalesce(
        labs.result >= greatest(
            {{ threshold(criteria, 'd_dimer_limit') }}, admission.age * {{ threshold(criteria, 'limit_per_year') }}
        ),
        {{ matches(criteria, 'above_range', 'labs.comments') }}
    )) as raised
from admission
inner join {{ ref('lab_results') }} as labs
    on admission.subject_id = labs.subject_id and labs.charttime between admission.arrival and admission.departure
where {{ has_itemid(criteria, 'd_dimer', 'labs.itemid') }}
group by admission.hadm_id
