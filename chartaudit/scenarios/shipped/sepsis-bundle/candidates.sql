with admitted as (
    select subject_id, hadm_id, arrival, departure
    from {{ ref('admission_windows') }}
    where
        not {{ matches(criteria, 'planned', 'admission_type') }}
        and emergency_arrival is not null
        and hadm_id in (
            select hadm_id from {{ ref('stg_icustays') }}
            where {{ matches(criteria, 'medical_icu', "concat_ws(' ', first_careunit, last_careunit)") }}
        )
        and hadm_id in (
            select codes.hadm_id from {{ ref('stg_diagnoses_icd') }} as codes
            where {{ has_code(criteria, 'sepsis', 'codes') }}
        )
),

records as (
    select subject_id, started_at as done_at, 'dose' as kind from {{ ref('antibiotic_records') }}
    where shown_by = 'given' and recorded_in = 'emar'
    union all
    select subject_id, drawn_at as done_at, 'test' as kind from {{ ref('cultures') }}
    where {{ matches(criteria, 'blood_culture', 'specimen') }}
    union all
    select subject_id, charttime as done_at, 'test' as kind from {{ ref('lab_results') }}
    where analyte = 'lactate'
)

select admitted.subject_id, admitted.hadm_id
from admitted
inner join records
    on admitted.subject_id = records.subject_id and records.done_at between admitted.arrival and admitted.departure
group by admitted.subject_id, admitted.hadm_id
having count(distinct records.kind) = 2
