{% set discharge_list = listed(criteria, 'discharge_list', 'pattern') %}
{% set course = listed(criteria, 'course', 'pattern') %}
select
    hadm_id,
    lower(string_agg(regexp_extract(text, '(?is){{ discharge_list }}', 1), ' ')) as drugs,
    lower(string_agg(regexp_extract(text, '(?is){{ course }}', 1), ' ')) as course
from {{ ref('stg_discharge') }}
where hadm_id in (select admission.hadm_id from admission)
group by hadm_id
