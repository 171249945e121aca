{% set criteria = ref('shared_criteria') %}

select subject_id, specimen_id, min(ref) as ref
from {{ ref('stg_labevents') }}
where {{ has_itemid(criteria, 'hemolysis_index') }} and valuenum >= {{ threshold(criteria, 'hemolysed_from') }}
group by subject_id, specimen_id
