with first_raised as (
    select stays.subject_id, stays.hadm_id, labs.charttime, labs.result
    from {{ ref('stg_icustays') }} as stays
    inner join {{ ref('lab_results') }} as labs
        on stays.subject_id = labs.subject_id and labs.charttime between stays.intime and stays.outtime
    where labs.analyte = 'potassium' and labs.result >= {{ threshold(criteria, 'mild') }} and not labs.hemolysed
    qualify row_number() over (partition by stays.hadm_id order by labs.charttime asc, labs.result desc) = 1
)

select distinct
    raised.subject_id,
    raised.hadm_id,
    raised.charttime as k_anchor_time
from first_raised as raised
left join {{ ref('drugs') }} as drugs
    on
        raised.subject_id = drugs.subject_id
        and drugs.given
        and drugs.kind not in ('other_insulin', 'albuterol', 'binder')
        and drugs.started_at between raised.charttime and raised.charttime + {{ hours(criteria, 'window_hours') }}
where raised.result >= {{ threshold(criteria, 'severe') }} or drugs.subject_id is not null
