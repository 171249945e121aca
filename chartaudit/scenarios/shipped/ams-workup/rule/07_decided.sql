-- The summary decides what was needed, so this verdict only stratifies, by the tests that are least often waived.
select
    admission.*,
    tested.result_refs,
    told.* exclude (hadm_id),
    first_temperature.febrile,
    imaged.* exclude (subject_id, hadm_id),
    ['glucose', 'sodium', 'calcium', 'white_cells', 'urinalysis'] || if(has_liver_disease, ['ammonia'], []) as needed,
    list_filter(needed, lambda name: not list_contains(tested.done, name)) as gaps,
    if(ct_ordered.ct_orders > coalesce(imaged.ct_reports, 0), ct_ordered.refs, null) as open_refs,
    case
        when admission.summary_refs is null then 'no_summary'
        when tested.done is null then 'no_results'
        when len(gaps) > 0 then 'untested'
        when imaged.scan_ref is not null then 'complete'
        when open_refs is not null then 'unreported'
        else 'unscanned'
    end as finding
from admission
left join tested on admission.subject_id = tested.subject_id and admission.hadm_id = tested.hadm_id
left join imaged on admission.subject_id = imaged.subject_id and admission.hadm_id = imaged.hadm_id
left join ct_ordered on admission.hadm_id = ct_ordered.hadm_id
left join told on admission.hadm_id = told.hadm_id
left join first_temperature
    on admission.subject_id = first_temperature.subject_id and admission.hadm_id = first_temperature.hadm_id
