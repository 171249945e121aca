{% set fraction = listed(criteria, 'fraction', 'pattern') %}

-- One row a note that speaks of an ejection fraction. Only these patients' notes are worth parsing.
with patients as (
    select codes.subject_id from {{ ref('stg_diagnoses_icd') }} as codes
    where {{ has_code(criteria, 'systolic_failure', 'codes') }}
    union
    select subject_id from {{ ref('stg_given_cases') }}
    where scenario = '{{ scenario }}'
),

notes as (
    select subject_id, ref, charttime, text from {{ ref('stg_discharge') }}
    union all
    select subject_id, ref, charttime, text from {{ ref('stg_radiology') }}
),

-- A range, such as 30-35%, counts as its midpoint.
mentions as (
    select
        subject_id,
        ref,
        charttime,
        regexp_extract_all(text, '(?i){{ fraction }}', 1) as figures,
        list_transform(figures, lambda figure: list_avg(cast(regexp_extract_all(figure, '[\d.]+') as double[]))) as midpoints,
        list_filter(
            midpoints,
            lambda n: n between {{ threshold(criteria, 'lowest_fraction') }} and {{ threshold(criteria, 'highest_fraction') }}
        ) as credible
    from notes
    where subject_id in (select patients.subject_id from patients) and {{ matches(criteria, 'echo_words', 'text') }}
)

select subject_id, ref, charttime, list_min(credible) as lowest, credible[-1] as last_mentioned
from mentions
