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

mentions as (
    select
        subject_id,
        ref,
        charttime,
        -- The blank keeps a note that gives no figure.
        list_prepend('', regexp_extract_all(text, '(?i){{ fraction }}', 1)) as figures
    from notes
    where subject_id in (select patients.subject_id from patients) and {{ matches(criteria, 'echo_words', 'text') }}
),

figures as (
    select subject_id, ref, charttime, unnest(figures) as figure, generate_subscripts(figures, 1) as place
    from mentions
),

midpoints as (
    select
        *,
        list_avg(cast(regexp_extract_all(figure, '[\d.]+') as double[])) as fraction,
        fraction between {{ threshold(criteria, 'lowest_fraction') }} and {{ threshold(criteria, 'highest_fraction') }}
            as credible
    from figures
)

select
    subject_id,
    ref,
    charttime,
    min(fraction) filter (credible) as lowest,
    arg_max(fraction, place) filter (credible) as last_mentioned
from midpoints
group by subject_id, ref, charttime
