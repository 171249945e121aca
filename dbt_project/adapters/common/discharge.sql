{{ config(materialized='view') }}

select note_id, subject_id, hadm_id, if(is_addendum, 'AD', 'DS') as note_type, charttime, storetime, text, left_out, place
from {{ ref('documents') }}
where home = 'discharge'
