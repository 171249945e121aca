-- Every row that shows that the patient was still being seen.
-- not materialized
select subject_id, ref, 'encounter' as kind, greatest(admittime, dischtime) as seen_at from {{ ref('stg_admissions') }}
union all
select subject_id, ref, 'encounter' as kind, greatest(intime, outtime) as seen_at from {{ ref('stg_edstays') }}
union all
select subject_id, ref, 'encounter' as kind, greatest(intime, outtime) as seen_at from {{ ref('stg_transfers') }}
union all
select subject_id, ref, 'test' as kind, charttime as seen_at from {{ ref('stg_labevents') }}
union all
select subject_id, ref, 'test' as kind, coalesce(charttime, chartdate) as seen_at from {{ ref('stg_microbiologyevents') }}
union all
select subject_id, ref, 'other' as kind, charttime as seen_at from {{ ref('stg_radiology') }}
union all
select subject_id, ref, 'other' as kind, charttime as seen_at from {{ ref('stg_discharge') }}
union all
select subject_id, ref, 'other' as kind, charttime as seen_at from {{ ref('stg_notes') }}
union all
select subject_id, ref, 'other' as kind, cast(chartdate as timestamp) as seen_at from {{ ref('stg_omr') }}
