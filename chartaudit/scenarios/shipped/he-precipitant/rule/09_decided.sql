select
    admission.*,
    workup.workup_refs,
    workup.done,
    told.* exclude (hadm_id),
    baseline.* exclude (subject_id, hadm_id),
    billed.has_ascites,
    lab_trigger.trigger_ref,
    ['sodium', 'potassium', 'creatinine', 'hemoglobin', 'blood_culture', 'urine', 'chest']
    || if(billed.has_ascites, ['paracentesis'], []) as indicated,
    list_sort(list_filter(indicated, lambda name: not list_contains(coalesce(workup.done, []), name))) as gaps,
    case
        when admission.summary_refs is null or len(gaps) > 0 then 'lack_of_data'
        when lab_trigger.trigger_ref is not null or billed.has_trigger then 'yes'
        else 'no'
    end as verdict
from admission
left join workup on admission.subject_id = workup.subject_id and admission.hadm_id = workup.hadm_id
left join lab_trigger on admission.subject_id = lab_trigger.subject_id and admission.hadm_id = lab_trigger.hadm_id
left join baseline on admission.subject_id = baseline.subject_id and admission.hadm_id = baseline.hadm_id
left join billed on admission.hadm_id = billed.hadm_id
left join told on admission.hadm_id = told.hadm_id
