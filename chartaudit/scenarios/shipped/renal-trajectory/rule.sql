with cases as (select * from {{ ref('cases') }}),

coded as (
    select
        codes.hadm_id,
        min(codes.ref) filter ({{ has_code(criteria, 'end_stage', 'codes') }}) as end_stage_ref,
        min(codes.ref) filter ({{ has_code(criteria, 'wasting', 'codes') }}) as wasting_ref
    from {{ ref('stg_diagnoses_icd') }} as codes
    group by codes.hadm_id
),

transplanted as (
    select codes.hadm_id, min(codes.ref) as transplant_ref
    from {{ ref('stg_procedures_icd') }} as codes
    where {{ has_code(criteria, 'transplant', 'codes') }}
    group by codes.hadm_id
),

dialysed as (
    select hadm_id, min(ref) as dialysis_ref from {{ ref('dialysis') }}
    group by hadm_id
),

stays as (
    select stay.*, coded.end_stage_ref, coded.wasting_ref, transplanted.transplant_ref, dialysed.dialysis_ref
    from {{ ref('admission_windows') }} as stay
    left join coded on stay.hadm_id = coded.hadm_id
    left join transplanted on stay.hadm_id = transplanted.hadm_id
    left join dialysed on stay.hadm_id = dialysed.hadm_id
),

-- Where admissions overlap, a result belongs to the later one.
creatinine as (
    select labs.subject_id, stays.hadm_id, labs.ref, labs.charttime, labs.result
    from {{ ref('lab_results') }} as labs
    left join stays on labs.subject_id = stays.subject_id and labs.charttime between stays.arrival and stays.departure
    where labs.analyte = 'creatinine' and labs.result > 0
    qualify row_number() over (partition by labs.ref order by stays.admittime desc, stays.hadm_id asc) = 1
),

draws as (
    select
        subject_id,
        hadm_id,
        charttime,
        min(result) as result,
        arg_min(ref, (result, ref)) as ref,
        string_agg(hadm_id || '/' || ref, ' ') as refs
    from creatinine
    group by subject_id, hadm_id, charttime
),

measured as (
    select
        hadm_id,
        min(result) as lowest,
        arg_min(ref, (result, charttime)) as lowest_ref,
        arg_min(charttime, (result, charttime)) as lowest_at,
        list(result order by charttime desc) as latest_first,
        string_agg(refs, ' ') as refs
    from draws
    where hadm_id is not null
    group by hadm_id
    having count(*) >= {{ threshold(criteria, 'draws') }}
),

history as (
    select
        stays.subject_id,
        count(measured.hadm_id) as measured_stays,
        min(stays.admittime) filter (measured.hadm_id is not null) as first_measured,
        min(stays.admittime) filter (stays.end_stage_ref is not null) as end_stage_from,
        arg_min(stays.end_stage_ref, (stays.admittime, stays.hadm_id)) as end_stage_ref,
        max(stays.admittime) filter (
            coalesce(stays.transplant_ref, stays.end_stage_ref || stays.dialysis_ref) is not null
        ) as replaced_at,
        arg_max(
            coalesce(stays.transplant_ref, stays.end_stage_ref || ' ' || stays.dialysis_ref), (stays.admittime, stays.hadm_id)
        ) as replacement_refs,
        arg_min(measured.lowest_ref, (stays.admittime, stays.hadm_id)) as earliest_ref,
        arg_max(measured.lowest_ref, (stays.admittime, stays.hadm_id)) as newest_ref,
        arg_max(stays.ref, (stays.admittime, stays.hadm_id)) as admission_ref,
        bool_or(stays.summary_refs is not null) as has_summary,
        min(stays.arrival) as first_arrival,
        max(stays.departure) as last_departure,
        string_agg(measured.refs, ' ') as creatinine_refs
    from stays
    left join measured on stays.hadm_id = measured.hadm_id
    group by stays.subject_id
),

points as (
    select
        stays.subject_id,
        true as is_baseline,
        measured.lowest_ref as ref,
        measured.lowest_at as charttime,
        measured.lowest as result,
        stays.wasting_ref
    from measured
    inner join stays on measured.hadm_id = stays.hadm_id
    where
        not stays.died and stays.dialysis_ref is null
        and not (
            measured.latest_first[1] = measured.lowest
            and measured.latest_first[2] - measured.lowest >= {{ threshold(criteria, 'still_falling') }}
        )
    union all
    select subject_id, false as is_baseline, ref, charttime, result, null as wasting_ref
    from draws
    where hadm_id is null
),

estimated as (
    select
        points.*,
        patients.gender = 'F' as female,
        points.result / if(female, {{ threshold(criteria, 'knot_female') }}, {{ threshold(criteria, 'knot_male') }}) as ratio,
        if(female, {{ threshold(criteria, 'low_power_female') }}, {{ threshold(criteria, 'low_power_male') }}) as low_power,
        round(
            {{ threshold(criteria, 'scale') }} * pow(ratio, if(ratio < 1, low_power, {{ threshold(criteria, 'high_power') }}))
            * pow({{ threshold(criteria, 'age_factor') }}, patients.anchor_age + year(points.charttime) - patients.anchor_year)
            * if(female, {{ threshold(criteria, 'female_factor') }}, 1)
        ) as egfr,
        case
            when egfr >= {{ threshold(criteria, 'g1') }} then 1
            when egfr >= {{ threshold(criteria, 'g2') }} then 2
            when egfr >= {{ threshold(criteria, 'g3a') }} then 3
            when egfr >= {{ threshold(criteria, 'g3b') }} then 4
            when egfr >= {{ threshold(criteria, 'g4') }} then 5
            else 6
        end as category
    from points
    inner join {{ ref('stg_patients') }} as patients on points.subject_id = patients.subject_id
),

first_baseline as (
    select * from estimated
    where is_baseline
    qualify row_number() over (partition by subject_id order by charttime, ref) = 1
),

series as (
    select
        estimated.*,
        estimated.egfr * 100 < opening.egfr * (100 - {{ threshold(criteria, 'fall_percent') }}) as is_lower,
        is_lower and estimated.category > opening.category as fallen,
        fallen and estimated.egfr * 100 <= opening.egfr * (100 - {{ threshold(criteria, 'steep_percent') }}) as is_steep,
        is_lower and estimated.egfr < {{ threshold(criteria, 'g2') }} as slipped
    from estimated
    inner join first_baseline as opening on estimated.subject_id = opening.subject_id and estimated.charttime >= opening.charttime
),

runs as (
    select
        *,
        bool_and(fallen) over (partition by subject_id order by charttime desc) as in_last_run,
        bool_and(is_steep) over (partition by subject_id order by charttime desc) as in_steep_run
    from series
),

course as (
    select
        subject_id,
        min(charttime) as first_at,
        arg_min(egfr, charttime) as first_egfr,
        arg_min(ref, charttime) as first_ref,
        max(charttime) filter (is_baseline) as latest_at,
        arg_max(egfr, charttime) filter (is_baseline) as latest_egfr,
        arg_max(ref, charttime) filter (is_baseline) as latest_ref,
        arg_max(fallen, charttime) filter (is_baseline) as latest_fallen,
        arg_max(slipped, charttime) filter (is_baseline) and arg_max(slipped, charttime) as slipped,
        arg_max_null(wasting_ref, charttime) filter (is_baseline) as wasting_ref,
        arg_max(egfr, charttime) as last_egfr,
        arg_max_null(if(is_baseline, null, ref), charttime) as outpatient_ref,
        arg_min(ref, charttime) filter (in_last_run) as turning_ref,
        arg_min(ref, charttime) filter (in_steep_run) as steep_ref,
        max(charttime) - min(charttime) filter (in_last_run) as fallen_for,
        max(charttime) - min(charttime) filter (in_steep_run) as steep_for
    from runs
    group by subject_id
),

weights as (
    select
        course.subject_id,
        omr.ref,
        try_cast(omr.result_value as decimal(18, 4)) as pounds,
        abs(omr.chartdate - cast(course.first_at as date)) as from_first,
        abs(omr.chartdate - cast(course.latest_at as date)) as from_latest
    from course
    inner join {{ ref('stg_omr') }} as omr on course.subject_id = omr.subject_id
    where {{ matches(criteria, 'weight', 'omr.result_name') }} and pounds > 0
),

weighed as (
    select
        subject_id,
        arg_min(pounds, (from_first, ref)) as first_weight,
        arg_min(pounds, (from_latest, ref)) as latest_weight,
        arg_min(ref, (from_first, ref)) || ' ' || arg_min(ref, (from_latest, ref)) as weight_refs
    from weights
    group by subject_id
    having greatest(min(from_first), min(from_latest)) <= {{ threshold(criteria, 'weight_days') }}
),

decided as (
    select
        cases.subject_id,
        patients.ref as patient_ref,
        history.* exclude (subject_id),
        course.* exclude (subject_id),
        weighed.* exclude (subject_id),
        case
            when coalesce(measured_stays, 0) < {{ threshold(criteria, 'admissions') }} then 'too_few'
            when end_stage_from <= first_measured then 'end_stage'
            when replaced_at > first_measured then 'replaced'
            when first_egfr is null or latest_at < first_at + {{ days(criteria, 'span_days') }} then 'too_short'
            when not latest_fallen and steep_for >= {{ days(criteria, 'lasting_days') }} then 'declined_in_clinic'
            when fallen_for >= {{ days(criteria, 'lasting_days') }} then if(latest_fallen, 'declined', 'declined_since')
            when latest_fallen and fallen_for is not null then 'unconfirmed'
            when slipped then 'slipped'
            when wasting_ref is not null then 'wasted'
            when latest_weight * 100 <= first_weight * (100 - {{ threshold(criteria, 'weight_percent') }}) then 'lighter'
            else 'steady'
        end as finding
    from cases
    left join {{ ref('stg_patients') }} as patients on cases.subject_id = patients.subject_id
    left join history on cases.subject_id = history.subject_id
    left join course on cases.subject_id = course.subject_id
    left join weighed on cases.subject_id = weighed.subject_id
)

select
    subject_id,
    case
        when finding in ('declined', 'declined_in_clinic', 'replaced') then 'yes'
        when finding = 'steady' then 'no'
        when finding in ('too_few', 'too_short', 'unconfirmed') then 'lack_of_data'
        else 'ambiguous'
    end as verdict,
    case finding
        when 'too_few' then format('Admissions with enough creatinine results: {}.', coalesce(measured_stays, 0))
        when 'end_stage' then 'The patient had end-stage kidney disease from the start.'
        when 'replaced' then 'Long-term dialysis began, or a kidney was transplanted.'
        when 'too_short' then 'There are not two baselines far enough apart.'
        else
            format('Baseline eGFR went from {:.0f} to {:.0f}', first_egfr, latest_egfr)
            || if(outpatient_ref is null, '', format(', and was last {:.0f}', last_egfr))
            || case finding
                when 'declined' then '; the fall lasted.'
                when 'declined_in_clinic' then '; a steep fall after the latest baseline lasted.'
                when 'declined_since' then '; it fell only after the latest baseline.'
                when 'unconfirmed' then '; the fall may be acute.'
                when 'slipped' then '; it is much lower, in the same category.'
                when 'wasted' then '; wasting is billed.'
                when 'lighter' then format('; weight fell from {:.0f} to {:.0f} lb.', first_weight, latest_weight)
                else '.'
            end
    end as reason,
    -- A summary can tell of wasting, or of dialysis that began elsewhere.
    finding in ('too_few', 'end_stage', 'replaced', 'declined', 'declined_in_clinic') or not has_summary as settled,
    {{ named_refs(
        patient='patient_ref',
        baseline="if(latest_at > first_at, first_ref || ' ' || latest_ref, concat_ws(' ', earliest_ref, newest_ref))",
        outpatient='outpatient_ref',
        context="case finding when 'too_few' then admission_ref when 'end_stage' then end_stage_ref
            when 'replaced' then replacement_refs when 'declined' then turning_ref when 'declined_since' then turning_ref
            when 'declined_in_clinic' then steep_ref
            when 'wasted' then wasting_ref when 'lighter' then weight_refs when 'steady' then weight_refs end"
    ) }} as evidence,
    {{ named_refs(creatinine='creatinine_refs') }} as row_sets,
    first_arrival as audit_start,
    last_departure as audit_end
from decided
