-- A code or a keyword suggests why no thrombolytic was given here.
select codes.hadm_id from {{ ref('stg_diagnoses_icd') }} as codes
where {{ has_code(criteria, 'treated_elsewhere', 'codes') }}
union
select notes.hadm_id from {{ ref('stg_discharge') }} as notes
inner join {{ ref('cases') }} as cases on notes.hadm_id = cases.hadm_id
where {{ matches(criteria, 'withheld', 'notes.text') }}
