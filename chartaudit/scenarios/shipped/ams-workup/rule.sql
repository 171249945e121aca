-- The summary decides what was needed, so this verdict only stratifies, by the tests that are least often waived.
with cases as (select * from {{ ref('cases') }}),

admission as (
    select cases.subject_id, cases.hadm_id, stay.ref as admission_ref, stay.arrival, stay.departure, stay.summary_refs
    from cases
    left join {{ ref('admission_windows') }} as stay
        on cases.subject_id = stay.subject_id and cases.hadm_id = stay.hadm_id
),

first_results as (
    select
        admission.subject_id,
        admission.hadm_id,
        case
            when labs.analyte in ('glucose', 'sodium', 'calcium', 'white_cells', 'ph') then labs.analyte
            when {{ has_itemid(criteria, 'free_calcium') }} then 'calcium'
            when {{ has_itemid(criteria, 'urinalysis') }} then 'urinalysis'
            when {{ has_itemid(criteria, 'tsh') }} then 'tsh'
            when {{ has_itemid(criteria, 'toxicology') }} then 'toxicology'
            when {{ has_itemid(criteria, 'ammonia') }} then 'ammonia'
        end as test,
        arg_min(labs.ref, (labs.charttime, labs.ref)) as ref
    from admission
    inner join {{ ref('lab_results') }} as labs on admission.subject_id = labs.subject_id
    where labs.charttime between admission.arrival and admission.departure
    group by all
),

tested as (
    select subject_id, hadm_id, list(test) as done, string_agg(ref, ' ' order by ref) filter (test is not null) as result_refs
    from first_results
    group by subject_id, hadm_id
),

reports as (
    select
        admission.subject_id,
        admission.hadm_id,
        exams.ref,
        exams.charttime,
        exams.modality,
        exams.done_elsewhere,
        exams.modality in ('ct', 'mri') and {{ matches(criteria, 'head', 'exams.exam') }} as of_head,
        -- An angiogram often begins with plain images, and only its text says so.
        of_head and exams.modality = 'ct' and {{ matches(criteria, 'contrast', 'exams.exam') }}
        and not {{ matches(criteria, 'plain', "concat_ws(' ', exams.exam, notes.text)") }} as contrast_only
    from admission
    inner join {{ ref('imaging_reports') }} as exams on admission.subject_id = exams.subject_id
    inner join {{ ref('stg_radiology') }} as notes on exams.note_id = notes.note_id
    where exams.charttime between admission.arrival and admission.departure
),

imaged as (
    select
        subject_id,
        hadm_id,
        count(*) filter (modality = 'ct' and not done_elsewhere) as ct_reports,
        arg_min(ref, (charttime, ref)) filter (of_head and not contrast_only) as scan_ref,
        string_agg(ref, ' ') filter (of_head and not contrast_only) as plain_refs,
        string_agg(ref, ' ') filter (contrast_only) as contrast_refs,
        string_agg(ref, ' ') filter (not contrast_only) as other_refs
    from reports
    group by subject_id, hadm_id
),

ordered as (
    select hadm_id, count(*) as ct_orders, string_agg(ref, ' ' order by ref) as refs from {{ ref('stg_poe') }}
    where transaction_type = 'New' and {{ matches(criteria, 'ct_order', 'order_subtype') }}
    group by hadm_id
),

liver as (
    select distinct codes.hadm_id from {{ ref('stg_diagnoses_icd') }} as codes
    where {{ has_code(criteria, 'liver', 'codes') }}
),

decided as (
    select
        admission.*,
        tested.result_refs,
        imaged.* exclude (subject_id, hadm_id),
        ['glucose', 'sodium', 'calcium', 'white_cells', 'urinalysis'] || if(liver.hadm_id is null, [], ['ammonia']) as needed,
        list_filter(needed, lambda name: not list_contains(tested.done, name)) as gaps,
        if(ordered.ct_orders > coalesce(imaged.ct_reports, 0), ordered.refs, null) as open_refs,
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
    left join ordered on admission.hadm_id = ordered.hadm_id
    left join liver on admission.hadm_id = liver.hadm_id
)

select
    subject_id,
    hadm_id,
    case
        when finding = 'complete' then 'yes'
        when finding in ('untested', 'unscanned') then 'no'
        else 'lack_of_data'
    end as verdict,
    case finding
        when 'no_summary' then 'There is no discharge summary.'
        when 'no_results' then 'The admission has no laboratory results.'
        when 'untested' then format('The tables show no result for: {}.', replace(array_to_string(gaps, ', '), '_', ' '))
        when 'unreported' then 'A CT was ordered, and no report accounts for it.'
        when 'unscanned' then 'No report shows a non-contrast head CT.'
        else 'The tables show the basic blood tests, a urinalysis and a scan of the head.'
    end as reason,
    summary_refs is null as settled,
    {{ named_refs(
        result='coalesce(result_refs, summary_refs)',
        head_ct='coalesce(scan_ref, summary_refs)',
        context='admission_ref',
        absent="if(finding in ('unreported', 'unscanned'), 'head_ct', null)"
    ) }} as evidence,
    {{ named_refs(
        contrast_only='contrast_refs', other_reports='other_refs', plain_scans='plain_refs', open_orders='open_refs'
    ) }} as row_sets,
    arrival as audit_start,
    departure as audit_end
from decided
