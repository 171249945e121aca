{{ config(materialized='view') }}

select note_id, subject_id, hadm_id, coalesce(title, 'Note') as note_type, charttime, author_role, text, left_out, place
from {{ ref('documents') }}
where home = 'notes'
