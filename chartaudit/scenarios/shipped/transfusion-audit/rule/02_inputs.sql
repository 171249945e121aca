select inputs.*
from {{ ref('stg_inputevents') }} as inputs
inner join {{ ref('cases') }} as cases on inputs.subject_id = cases.subject_id and inputs.hadm_id = cases.hadm_id
where
    inputs.amount > 0 and (
        {% for name in ['timed_unit', 'operative_intake', 'fluid', 'vasopressor'] %}
            {{ 'or' if not loop.first }} {{ has_itemid(criteria, name, 'inputs.itemid') }}
        {% endfor %}
    )
