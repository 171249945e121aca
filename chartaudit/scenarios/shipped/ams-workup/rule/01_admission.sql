select
    cases.*, stay.ref as admission_ref, stay.arrival, stay.departure, stay.summary_refs,
    cases.hadm_id in (
        select codes.hadm_id from {{ ref('stg_diagnoses_icd') }} as codes
        where {{ has_code(criteria, 'liver', 'codes') }}
    ) as has_liver_disease,
    cases.hadm_id in (
        select codes.hadm_id from {{ ref('stg_diagnoses_icd') }} as codes
        where {{ has_code(criteria, 'seizure', 'codes') }}
    ) as had_seizure,
    cases.hadm_id in (
        select orders.hadm_id from {{ ref('stg_poe') }} as orders
        where {{ matches(criteria, 'eeg_order', 'orders.order_subtype') }}
    ) as eeg_ordered,
    exists(
        select 1 from {{ ref('cultures') }} as cultures
        where
            cultures.subject_id = cases.subject_id and cultures.drawn_at between stay.arrival and stay.departure
            and {{ matches(criteria, 'blood_culture', 'cultures.specimen') }}
    ) as cultured
from {{ ref('cases') }} as cases
left join {{ ref('admission_windows') }} as stay on cases.subject_id = stay.subject_id and cases.hadm_id = stay.hadm_id
