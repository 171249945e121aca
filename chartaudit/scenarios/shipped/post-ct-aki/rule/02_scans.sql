select subject_id, ref, starttime as scanned_at, false as reported from {{ ref('stg_procedureevents') }}
where {{ has_itemid(criteria, 'ct_scan') }}
union all
select subject_id, ref, charttime as scanned_at, true as reported from {{ ref('imaging_reports') }}
where modality = 'ct' and not done_elsewhere
