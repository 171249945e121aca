select patient as subject_id, started as day, coalesce(type, class_label, class) as type, place
from {{ ref('encounters') }}
where kind = 'other' and status != 'unknown'
