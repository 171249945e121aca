-- The whole vocabulary has millions of rows, and a source may have none.
select
    concept_id as id,
    min(concept_name) as name,
    min(concept_code) as code,
    min(vocabulary_id) as vocabulary,
    case
        when vocabulary in ('LOINC', 'RxNorm', 'NDC', 'SNOMED', 'ICD9CM', 'ICD10CM', 'ICD10PCS') then lower(vocabulary)
        when vocabulary = 'ICD10' then 'icd10cm'
        when vocabulary = 'ICD9Proc' then 'icd9pcs'
        when vocabulary = 'CPT4' then 'cpt'
        when regexp_matches(vocabulary, '^mimiciv_(meas_chart|meas_lab_loinc|proc_itemid|proc_datetimeevents)$') then 'mimic'
        else vocabulary
    end as code_system
from {{ source('raw', 'concept') }}
where concept_id != '0'
group by concept_id
