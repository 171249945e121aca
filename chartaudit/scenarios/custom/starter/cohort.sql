-- One row a case. Only the spec's parameters are required.
-- With verdict and settled, the query also supplies the references.
with stays as (
    select
        stay.subject_id,
        stay.hadm_id,
        stay.stay_id,
        stay.ref,
        stay.outtime < stay.intime + interval 6 hours as left_early,
        arg_min(lab.ref, (lab.charttime, lab.ref)) filter (lab.ref is not null) as first_result
    from {{ ref('stg_icustays') }} as stay
    left join {{ ref('lab_results') }} as lab
        on stay.subject_id = lab.subject_id
        and lab.analyte = 'creatinine'
        and lab.charttime between stay.intime and stay.intime + interval 6 hours
    group by all
)

select
    subject_id,
    hadm_id,
    stay_id,
    case when first_result is not null then 'yes' when left_early then 'lack_of_data' else 'no' end as verdict,
    true as settled,
    { 'stay': ref, 'result': first_result } as evidence
from stays
