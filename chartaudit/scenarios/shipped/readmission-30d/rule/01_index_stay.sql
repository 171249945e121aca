select cases.*, stay.* exclude (subject_id, hadm_id), stay.dischtime + {{ days(criteria, 'window_days') }} as window_end
from {{ ref('cases') }} as cases
left join {{ ref('stays') }} as stay on cases.subject_id = stay.subject_id and cases.hadm_id = stay.hadm_id
