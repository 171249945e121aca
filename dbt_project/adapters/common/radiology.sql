{{ config(materialized='view') }}

select note_id, subject_id, hadm_id, if(is_addendum, 'AR', 'RR') as note_type, charttime, storetime, text, left_out, place
from {{ ref('documents') }}
where home = 'radiology'
