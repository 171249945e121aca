select units.unit_ref, sum(outputs.value) as ml, list(outputs.ref order by outputs.value desc, outputs.ref asc) as refs
from units
inner join {{ ref('stg_outputevents') }} as outputs on units.hadm_id = outputs.hadm_id
where
    {{ has_itemid(criteria, 'chest_drain', 'outputs.itemid') }}
    and outputs.charttime between units.started_at - {{ hours(criteria, 'sign_hours') }} and units.started_at
group by units.unit_ref
