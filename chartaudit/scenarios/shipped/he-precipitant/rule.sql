-- The summary decides what was indicated, so this verdict only stratifies.
with cases as (select * from {{ ref('cases') }}),

admission as (
    select
        cases.subject_id,
        cases.hadm_id,
        stay.ref as admission_ref,
        stay.arrival,
        stay.summary_refs,
        least(stay.arrival + {{ hours(criteria, 'window_hours') }}, stay.departure) as window_end
    from cases
    left join {{ ref('admission_windows') }} as stay
        on cases.subject_id = stay.subject_id and cases.hadm_id = stay.hadm_id
),

labs as (
    select
        admission.subject_id,
        admission.hadm_id,
        results.ref,
        results.specimen_id,
        results.charttime,
        results.result,
        case
            when results.analyte in ('sodium', 'potassium', 'creatinine', 'hemoglobin') then results.analyte
            when {{ has_itemid(criteria, 'urinalysis') }} then 'urine'
            when {{ has_itemid(criteria, 'ascitic_cells') }} then 'paracentesis'
            when {{ has_itemid(criteria, 'ascitic_polys') }} then 'polys'
        end as test
    from admission
    inner join {{ ref('lab_results') }} as results on admission.subject_id = results.subject_id
    where results.charttime between admission.arrival and admission.window_end
),

tests as (
    select subject_id, hadm_id, ref, charttime as done_at, test from labs
    union all
    select
        admission.subject_id,
        admission.hadm_id,
        cultures.ref,
        cultures.drawn_at as done_at,
        case
            when {{ matches(criteria, 'blood_culture', 'cultures.specimen') }} then 'blood_culture'
            when {{ matches(criteria, 'urine_culture', 'cultures.specimen') }} then 'urine'
        end as test
    from admission
    inner join {{ ref('cultures') }} as cultures on admission.subject_id = cultures.subject_id
    where
        cultures.drawn_at
        between if(cultures.date_only, date_trunc('day', admission.arrival), admission.arrival) and admission.window_end
    union all
    select admission.subject_id, admission.hadm_id, reports.ref, reports.charttime as done_at, 'chest' as test
    from admission
    inner join {{ ref('imaging_reports') }} as reports on admission.subject_id = reports.subject_id
    where
        reports.charttime between admission.arrival and admission.window_end
        and {{ matches(criteria, 'chest', 'reports.exam') }} and not reports.done_elsewhere
),

first_tests as (
    select subject_id, hadm_id, test, arg_min(ref, (done_at, ref)) as ref
    from tests
    where test is not null
    group by subject_id, hadm_id, test
),

workup as (
    select subject_id, hadm_id, list(test) as done, string_agg(ref, ' ' order by ref) as workup_refs
    from first_tests
    group by subject_id, hadm_id
),

deranged as (
    select labs.subject_id, labs.hadm_id, arg_min(labs.ref, (labs.charttime, labs.ref)) as trigger_ref
    from labs
    left join labs as polys on labs.specimen_id = polys.specimen_id and polys.test = 'polys'
    where
        (labs.test = 'sodium' and labs.result < {{ threshold(criteria, 'low_sodium') }})
        or (labs.test = 'sodium' and labs.result > {{ threshold(criteria, 'high_sodium') }})
        or (labs.test = 'potassium' and labs.result < {{ threshold(criteria, 'low_potassium') }})
        or (
            labs.test = 'paracentesis'
            and cast(labs.result as double) * polys.result >= 100 * {{ threshold(criteria, 'neutrophils') }}
        )
    group by labs.subject_id, labs.hadm_id
),

billed as (
    select
        codes.hadm_id,
        bool_or({{ has_code(criteria, 'ascites', 'codes') }}) as has_ascites,
        bool_or({{ has_code(criteria, 'trigger', 'codes') }}) as has_trigger
    from {{ ref('stg_diagnoses_icd') }} as codes
    inner join cases on codes.subject_id = cases.subject_id and codes.hadm_id = cases.hadm_id
    group by codes.hadm_id
),

decided as (
    select
        admission.*,
        workup.workup_refs,
        deranged.trigger_ref,
        ['sodium', 'potassium', 'creatinine', 'hemoglobin', 'blood_culture', 'urine', 'chest']
        || if(billed.has_ascites, ['paracentesis'], []) as indicated,
        list_sort(list_filter(indicated, lambda name: not list_contains(coalesce(workup.done, []), name))) as gaps,
        case
            when admission.summary_refs is null or len(gaps) > 0 then 'lack_of_data'
            when deranged.trigger_ref is not null or billed.has_trigger then 'yes'
            else 'no'
        end as verdict
    from admission
    left join workup on admission.subject_id = workup.subject_id and admission.hadm_id = workup.hadm_id
    left join deranged on admission.subject_id = deranged.subject_id and admission.hadm_id = deranged.hadm_id
    left join billed on admission.hadm_id = billed.hadm_id
)

select
    subject_id,
    hadm_id,
    verdict,
    case
        when summary_refs is null then 'There is no discharge summary.'
        when len(gaps) > 0 then format('The tables show no result for: {}.', replace(array_to_string(gaps, ', '), '_', ' '))
        else format('The tables show the usual checks, and {} trigger.', if(verdict = 'yes', 'a measured or billed', 'no'))
    end as reason,
    summary_refs is null as settled,
    {{ named_refs(
        workup='workup_refs',
        trigger='coalesce(trigger_ref, summary_refs)',
        context='admission_ref',
        absent="array_to_string(list_intersect(gaps, ['paracentesis', 'blood_culture']), ' ')"
    ) }} as evidence,
    '' as row_sets,
    arrival as audit_start,
    window_end as audit_end
from decided
