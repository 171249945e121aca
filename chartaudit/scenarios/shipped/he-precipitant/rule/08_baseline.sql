-- The protocol does not define the baseline, so any result of the past year shows that it was sought.
select admission.subject_id, admission.hadm_id, max(results.charttime) as baseline_at, list(results.ref) as baseline_refs
from admission
inner join {{ ref('lab_results') }} as results on admission.subject_id = results.subject_id
where
    results.analyte = 'creatinine'
    and results.charttime < admission.arrival and results.charttime >= admission.arrival - interval 1 year
group by admission.subject_id, admission.hadm_id
