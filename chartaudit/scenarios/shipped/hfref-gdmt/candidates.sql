with coded as (
    select distinct codes.hadm_id from {{ ref('stg_diagnoses_icd') }} as codes
    where {{ has_code(criteria, 'systolic_failure', 'codes') }}
),

reduced as (
    select subject_id, min(charttime) as since from {{ ref('fractions') }}
    where lowest <= {{ threshold(criteria, 'reduced') }}
    group by subject_id
)

select stay.subject_id, stay.hadm_id
from {{ ref('admission_windows') }} as stay
inner join coded on stay.hadm_id = coded.hadm_id
inner join reduced on stay.subject_id = reduced.subject_id and stay.departure >= reduced.since
where stay.summary_refs is not null
