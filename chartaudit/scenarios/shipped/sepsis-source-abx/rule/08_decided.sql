select
    admission.*,
    cultured.organisms,
    coalesce(cultured.first_ref, imaged.first_ref) as work_up_ref,
    imaged.focus_ref,
    treated.first_ref as dose_ref,
    treated.refs as dose_refs,
    cultured.adjust_by,
    coalesce(operated.drained, false) as drained,
    [operated.refs, imaged.intervention_refs] as procedure_refs,
    control_orders.refs as order_refs,
    [cultured.refs, imaged.refs] as work_up_refs,
    [operated.refs, cultured.sampled_refs, imaged.control_refs] as control_refs,
    case
        when admission.summary_refs is null then 'no_summary'
        when imaged.focus_ref is not null and operated.drained is not true
            then if(control_orders.refs is null, 'undrained', 'only_ordered')
        when treated.inactive_drug_ran_on then 'resistant'
        when cultured.organisms > 1 then 'several'
        else 'nothing_amiss'
    end as finding
from admission
left join cultured on admission.subject_id = cultured.subject_id and admission.hadm_id = cultured.hadm_id
left join imaged on admission.subject_id = imaged.subject_id and admission.hadm_id = imaged.hadm_id
left join treated on admission.subject_id = treated.subject_id and admission.hadm_id = treated.hadm_id
left join operated on admission.hadm_id = operated.hadm_id
left join control_orders on admission.hadm_id = control_orders.hadm_id
