with coded as (
    select subject_id, hadm_id, arrival, departure
    from {{ ref('admission_windows') }}
    where hadm_id in (
        select codes.hadm_id from {{ ref('stg_diagnoses_icd') }} as codes
        where {{ has_code(criteria, 'severe_sepsis', 'codes') }}
    )
),

records as (
    select subject_id, started_at as done_at, 'dose' as kind from {{ ref('antibiotic_records') }}
    where shown_by = 'given' and recorded_in = 'emar'
    union all
    select subject_id, if(date_only, drawn_at + to_seconds(86399), drawn_at) as done_at, 'culture' as kind
    from {{ ref('cultures') }}
)

select coded.subject_id, coded.hadm_id
from coded
inner join records on coded.subject_id = records.subject_id and records.done_at between coded.arrival and coded.departure
group by coded.subject_id, coded.hadm_id
having count(distinct records.kind) = 2
