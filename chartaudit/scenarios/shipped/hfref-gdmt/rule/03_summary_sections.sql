-- Each summary's discharge list, the same without held drugs, and its sentences about withholding one.
{% set discharge_list = listed(criteria, 'discharge_list', 'pattern') %}
{% set held_line = listed(criteria, 'held_line', 'pattern') %}
{% set withholding = listed(criteria, 'withholding', 'pattern') %}
select
    notes.subject_id,
    notes.hadm_id,
    notes.ref,
    regexp_extract(notes.text, '(?is){{ discharge_list }}', 1) as whole_list,
    regexp_replace(whole_list, '{{ held_line }}', '', 'g') as taken,
    array_to_string(regexp_extract_all(notes.text, '(?i)[^.]*(?:{{ withholding }})[^.]*'), '.') as reasons
from {{ ref('stg_discharge') }} as notes
inner join {{ ref('cases') }} as cases on notes.subject_id = cases.subject_id and notes.hadm_id = cases.hadm_id
