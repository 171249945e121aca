{{ config(materialized='view') }}

select
    subject_id, hadm_id, stay_id, code_system, code, label, category, charttime, storetime, value, valuenum, unit as valueuom, place
from {{ ref('bedside') }}
where home = 'chartevents' and left_out is null
