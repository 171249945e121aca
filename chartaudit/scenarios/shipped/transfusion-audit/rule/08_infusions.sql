{% set dilutes -%}
    {{ has_itemid(criteria, 'fluid', 'inputs.itemid') }} and inputs.endtime <= paired.drawn_at
    and inputs.starttime >= paired.drawn_at - {{ hours(criteria, 'dilution_hours') }}
{%- endset %}
select
    paired.unit_ref,
    max(inputs.starttime) filter ({{ has_itemid(criteria, 'operative_intake', 'inputs.itemid') }}) as operated_by,
    list(inputs.ref order by inputs.ref) filter (
        {{ has_itemid(criteria, 'vasopressor', 'inputs.itemid') }}
        and inputs.endtime >= paired.started_at - {{ hours(criteria, 'sign_hours') }}
    ) as vasopressors,
    list(inputs.ref order by inputs.ref) filter ({{ dilutes }}) as fluid_refs,
    -- Amounts are rates times minutes, so a litre can be charted as 999.99998.
    round(sum(inputs.amount) filter ({{ dilutes }})) >= {{ threshold(criteria, 'dilution_ml') }} as flooded
from last_hemoglobin as paired
inner join inputs on paired.hadm_id = inputs.hadm_id and paired.started_at >= inputs.starttime
group by paired.unit_ref
