-- The tables can show kidney injury. For the other classes this verdict is a guess for sampling, from billing codes.
with cases as (select * from {{ ref('cases') }}),

operation as (
    select
        cases.*,
        stay.arrival,
        stay.admittime,
        stay.summary_refs,
        concat_ws(' ', cases.subject_id, cases.hadm_id, cases.procedure_time) as id,
        date_trunc('day', cases.procedure_time) as day_0,
        day_0 + {{ days(criteria, 'last_day') }} + interval 1 day as period_end
    from cases
    left join {{ ref('admission_windows') }} as stay
        on cases.subject_id = stay.subject_id and cases.hadm_id = stay.hadm_id
),

billed_operation as (
    select operation.id, arg_min(billed.ref, (billed.seq_num, billed.ref)) as operation_ref
    from operation
    inner join {{ ref('stg_procedures_icd') }} as billed
        on operation.hadm_id = billed.hadm_id and operation.day_0 = billed.chartdate
    where {{ has_code(criteria, 'operation', 'billed') }} and not {{ has_code(criteria, 'minor', 'billed') }}
    group by operation.id
),

-- Only the emergency department places a result of day 0 before surgery: an outpatient can be admitted after it.
results as (
    select
        operation.id,
        labs.ref,
        labs.charttime,
        labs.result,
        date_diff('day', operation.day_0, labs.charttime) as on_day,
        on_day between -{{ threshold(criteria, 'baseline_days') }} and -1
        or (on_day = 0 and labs.charttime >= operation.arrival and labs.charttime < operation.admittime) as preoperative
    from operation
    inner join {{ ref('lab_results') }} as labs
        on operation.subject_id = labs.subject_id and operation.period_end > labs.charttime
    where
        labs.analyte = 'creatinine' and labs.result > 0
        and labs.charttime >= operation.day_0 - {{ days(criteria, 'baseline_days') }} - {{ days(criteria, 'steady_days') }}
),

lows as (
    select
        results.id,
        results.ref,
        min(earlier.result) filter (earlier.charttime >= results.charttime - {{ hours(criteria, 'rise_hours') }}) as recent_low,
        min(earlier.result) as week_low
    from results
    inner join results as earlier
        on
            results.id = earlier.id
            and earlier.charttime between results.charttime - {{ days(criteria, 'steady_days') }} and results.charttime
    group by results.id, results.ref
),

creatinine as (
    select results.*, lows.recent_low, lows.week_low
    from results
    inner join lows on results.id = lows.id and results.ref = lows.ref
),

baseline as (
    select id, ref, charttime, result, result - week_low >= {{ threshold(criteria, 'rise') }} as unsteady
    from creatinine
    where preoperative
    qualify row_number() over (partition by id order by charttime desc, result asc, ref asc) = 1
),

compared as (
    select
        cr.*,
        cr.on_day <= {{ threshold(criteria, 'rise_day') }}
        or cr.result >= cr.recent_low + {{ threshold(criteria, 'rise') }} as abrupt,
        cr.result >= baseline.result * {{ threshold(criteria, 'ratio') }} as multiplied,
        cr.on_day between 1 and {{ threshold(criteria, 'injury_day') }}
        and (multiplied or (abrupt and cr.result >= baseline.result + {{ threshold(criteria, 'rise') }})) as injured,
        cr.on_day = 0
        or (cr.preoperative and (cr.charttime = baseline.charttime or cr.result = baseline.result)) as may_be_baseline
    from creatinine as cr
    left join baseline on cr.id = baseline.id
),

course as (
    select
        id,
        string_agg(ref, ' ' order by ref) filter (may_be_baseline) as baseline_refs,
        string_agg(ref, ' ' order by ref) filter (preoperative) as before_refs,
        string_agg(ref, ' ' order by ref) filter (on_day >= 1) as after_refs,
        string_agg(ref, ' ' order by ref) filter (injured) as injury_refs,
        bool_or(on_day = 0 and not preoperative) as has_unplaced_result,
        arg_max(result, (coalesce(injured, false), result)) filter (on_day >= 1) as peak,
        arg_max(ref, (coalesce(injured, false), result, ref)) filter (on_day >= 1) as peak_ref
    from compared
    group by id
),

stays as (
    select operation.id, stay.hadm_id, stay.summary_refs, stay.hadm_id = operation.hadm_id as is_index
    from operation
    inner join {{ ref('admission_windows') }} as stay on operation.subject_id = stay.subject_id
    where stay.hadm_id = operation.hadm_id or (stay.admittime >= operation.day_0 and stay.admittime < operation.period_end)
),

diagnoses as (
    select
        stays.id,
        bool_or(stays.is_index and {{ has_code(criteria, 'end_stage', 'codes') }}) as end_stage,
        bool_or({{ has_code(criteria, 'after_procedure', 'codes') }}) as billed_complication,
        string_agg(codes.ref, ' ' order by codes.ref) filter ({{ has_code(criteria, 'kidney_injury', 'codes') }}) as injury_codes,
        string_agg(codes.ref, ' ' order by codes.ref) filter (
            {{ has_code(criteria, 'after_procedure', 'codes') }} or {{ has_code(criteria, 'any_time', 'codes') }}
        ) as other_codes
    from stays
    inner join {{ ref('stg_diagnoses_icd') }} as codes on stays.hadm_id = codes.hadm_id
    group by stays.id
),

transfused as (
    select operation.id, string_agg(inputs.ref, ' ' order by inputs.ref) as unit_refs
    from operation
    inner join {{ ref('stg_inputevents') }} as inputs
        on operation.subject_id = inputs.subject_id and inputs.starttime between operation.day_0 and operation.period_end
    where {{ has_itemid(criteria, 'red_cells', 'inputs.itemid') }}
    group by operation.id
),

facts as (
    select
        operation.*,
        course.* exclude (id),
        diagnoses.* exclude (id),
        billed_operation.operation_ref,
        transfused.unit_refs,
        baseline.ref as baseline_ref,
        baseline.result as baseline,
        baseline.unsteady,
        diagnoses.end_stage is not true as kidneys_count
    from operation
    left join billed_operation on operation.id = billed_operation.id
    left join baseline on operation.id = baseline.id
    left join course on operation.id = course.id
    left join diagnoses on operation.id = diagnoses.id
    left join transfused on operation.id = transfused.id
),

decided as (
    select
        *,
        case
            when admittime is null then 'no_admission'
            when operation_ref is null then 'no_operation'
            when kidneys_count and injury_refs is not null and not unsteady then 'injured'
            when summary_refs is null then 'no_summary'
            when billed_complication then 'billed'
            when kidneys_count and (baseline is null or after_refs is null) then 'no_creatinine'
            when kidneys_count and injury_refs is not null then 'already_rising'
            else 'nothing_found'
        end as finding
    from facts
)

select
    subject_id,
    hadm_id,
    procedure_time,
    case
        when finding in ('injured', 'billed') then 'yes'
        when finding = 'nothing_found' then 'no'
        when finding = 'already_rising' then 'ambiguous'
        else 'lack_of_data'
    end as verdict,
    case finding
        when 'no_admission' then 'The source has no such admission.'
        when 'no_operation' then 'No operation is billed on that date.'
        when 'injured' then format('Creatinine rose from {:.1f} before the operation to {:.1f} after it.', baseline, peak)
        when 'no_summary' then 'There is no discharge summary.'
        when 'billed' then 'A complication of a procedure is billed, which the notes must confirm.'
        when 'no_creatinine' then 'Creatinine is not shown both before and after the operation.'
        when 'already_rising' then format('Creatinine was already rising at {:.1f}, and went on to {:.1f}.', baseline, peak)
        else 'The tables show no kidney injury, and no complication of a procedure is billed.'
    end as reason,
    -- A summary can correct the date, and a result of the day itself may be the true baseline.
    finding = 'no_admission' or (finding = 'injured' and summary_refs is null and not has_unplaced_result) as settled,
    {{ named_refs(operation='operation_ref', baseline='baseline_ref', complication='peak_ref') }} as evidence,
    {{ named_refs(
        baseline='baseline_refs',
        before_operation='before_refs',
        kidney_claim="if(baseline_ref is not null and kidneys_count, concat_ws(' ', injury_refs, injury_codes), null)",
        claim_without_baseline="if(baseline_refs is null, concat_ws(' ', after_refs, injury_codes), null)",
        claim_from_that_day="if(baseline_ref is null and has_unplaced_result, concat_ws(' ', after_refs, injury_codes), null)",
        other_signs="concat_ws(' ', other_codes, unit_refs)"
    ) }} as row_sets,
    day_0 - {{ days(criteria, 'baseline_days') }} as audit_start,
    if(baseline_refs is null, day_0 + interval 1 day, period_end) as audit_end
from decided
