select
    admission.*,
    billed.diagnosis_ref,
    billed.palliative_refs,
    [statuses.refs, billed.status_refs] as status_refs,
    palliative_order.ref as order_ref,
    case
        when admission.summary_refs is null then 'no_summary'
        when summary_wording.tells_of_talk then 'talk'
        when not admission.died and billed.diagnosis_ref is null then 'illness_unshown'
        when palliative_order.ref is not null then 'only_ordered'
        when summary_wording.tells_of_meeting then 'meeting'
        else 'silent'
    end as finding
from admission
left join summary_wording on admission.subject_id = summary_wording.subject_id and admission.hadm_id = summary_wording.hadm_id
left join billed on admission.subject_id = billed.subject_id and admission.hadm_id = billed.hadm_id
left join statuses on admission.subject_id = statuses.subject_id and admission.hadm_id = statuses.hadm_id
left join palliative_order on admission.subject_id = palliative_order.subject_id and admission.hadm_id = palliative_order.hadm_id
