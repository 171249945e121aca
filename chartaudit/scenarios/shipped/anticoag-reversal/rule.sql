-- Only a note shows what the patient was really taking, and why reversal was withheld. So this verdict is a
-- guess for sampling, from the bleed's grade and the time of the first agent. It leaves agent and dose unjudged.
with cases as (select * from {{ ref('cases') }}),

admission as (
    select
        cases.subject_id,
        cases.hadm_id,
        stay.arrival,
        stay.departure,
        stay.arrival + {{ hours(criteria, 'first_hours') }} as first_day_end
    from cases
    left join {{ ref('admission_windows') }} as stay
        on cases.subject_id = stay.subject_id and cases.hadm_id = stay.hadm_id
),

doses as (
    select
        admission.subject_id,
        admission.hadm_id,
        doses.ref,
        doses.recorded_in,
        doses.given_at,
        case
            when {{ matches(criteria, 'concentrate', 'doses.drug') }} then 'concentrate'
            when {{ matches(criteria, 'antidote', 'doses.drug') }} then 'antidote'
            when {{ has_itemid(criteria, 'plasma', 'doses.itemid') }} then 'plasma'
        end as agent,
        row_number() over (
            partition by admission.subject_id, admission.hadm_id, agent, doses.recorded_in order by doses.given_at, doses.ref
        ) = 1 as is_first
    from admission
    inner join {{ ref('administrations') }} as doses
        on admission.subject_id = doses.subject_id and doses.given_at between admission.arrival and admission.first_day_end
    where agent is not null
),

reversal as (
    select
        subject_id,
        hadm_id,
        min(given_at) as reversed_at,
        string_agg(ref, ' ' order by ref) as given_refs,
        string_agg(ref, ' ' order by ref) filter (is_first) as first_refs
    from doses
    group by subject_id, hadm_id
),

requests as (
    select subject_id, ref, drug, starttime as requested_at from {{ ref('stg_prescriptions') }}
    union all
    select subject_id, ref, name as drug, charttime as requested_at from {{ ref('stg_pyxis') }}
),

ordered as (
    select admission.subject_id, admission.hadm_id, string_agg(requests.ref, ' ' order by requests.ref) as order_refs
    from admission
    inner join requests
        on
            admission.subject_id = requests.subject_id
            and requests.requested_at between admission.arrival and admission.first_day_end
    where {{ matches(criteria, 'concentrate', 'requests.drug') }} or {{ matches(criteria, 'antidote', 'requests.drug') }}
    group by admission.subject_id, admission.hadm_id
),

counts as (
    select
        admission.subject_id,
        admission.hadm_id,
        labs.ref,
        labs.charttime,
        labs.charttime between admission.arrival and admission.first_day_end as on_first_day,
        if(labs.analyte = 'hemoglobin' and labs.result > 0, labs.result, null) as hemoglobin
    from admission
    inner join {{ ref('lab_results') }} as labs
        on admission.subject_id = labs.subject_id and admission.departure >= labs.charttime
    where labs.analyte = 'hemoglobin' or {{ has_itemid(criteria, 'hematocrit', 'labs.itemid') }}
),

-- The last result before arrival stands for the patient's usual value.
falls as (
    select
        *,
        greatest(
            max(hemoglobin) filter (on_first_day) over earlier,
            arg_max(hemoglobin, (charttime, ref)) filter (not on_first_day) over earlier
        ) - hemoglobin as fall
    from counts
    window earlier as (partition by subject_id, hadm_id order by charttime, ref)
),

red_cells as (
    select
        admission.subject_id,
        admission.hadm_id,
        inputs.ref,
        inputs.starttime,
        inputs.starttime <= admission.first_day_end as on_first_day,
        count(distinct inputs.linkorderid) over (
            partition by admission.subject_id, admission.hadm_id order by inputs.starttime, inputs.ref
        ) as units
    from admission
    inner join {{ ref('stg_inputevents') }} as inputs
        on admission.subject_id = inputs.subject_id and admission.hadm_id = inputs.hadm_id
    where inputs.amount > 0 and {{ has_itemid(criteria, 'red_cells', 'inputs.itemid') }}
),

measures as (
    select
        subject_id, hadm_id, ref, 'blood_loss' as kind, charttime as measured_at,
        on_first_day and fall >= {{ threshold(criteria, 'fall') }} as major
    from falls
    union all
    select
        subject_id, hadm_id, ref, 'blood_loss' as kind, starttime as measured_at,
        on_first_day and units >= {{ threshold(criteria, 'units') }} as major
    from red_cells
    union all
    select admission.subject_id, admission.hadm_id, vitals.ref, 'pressure' as kind, vitals.charttime as measured_at, true as major
    from admission
    inner join {{ ref('vital_signs') }} as vitals
        on admission.subject_id = vitals.subject_id and vitals.charttime between admission.arrival and admission.first_day_end
    where vitals.vital = 'systolic' and vitals.result < {{ threshold(criteria, 'low_systolic') }}
),

graded as (
    select
        subject_id,
        hadm_id,
        min(measured_at) filter (major) as major_at,
        arg_min(ref, (measured_at, ref)) filter (major) as major_ref,
        bool_or(kind = 'pressure') as unstable,
        string_agg(ref, ' ' order by ref) filter (kind = 'blood_loss') as blood_loss_refs
    from measures
    group by subject_id, hadm_id
),

intracranial as (
    select
        admission.subject_id,
        admission.hadm_id,
        coalesce(min(scans.charttime), min(admission.arrival)) as scanned_at,
        arg_min(scans.ref, (scans.charttime, scans.ref)) as scan_ref
    from admission
    inner join {{ ref('stg_diagnoses_icd') }} as codes on admission.hadm_id = codes.hadm_id
    left join {{ ref('imaging_reports') }} as scans
        on
            admission.subject_id = scans.subject_id and scans.charttime between admission.arrival and admission.first_day_end
            and {{ matches(criteria, 'head', 'scans.exam') }} and not scans.done_elsewhere
    where {{ has_code(criteria, 'intracranial', 'codes') }}
    group by admission.subject_id, admission.hadm_id
),

facts as (
    select
        admission.*,
        reversal.* exclude (subject_id, hadm_id),
        ordered.order_refs,
        graded.blood_loss_refs,
        coalesce(intracranial.scan_ref, graded.major_ref) as severity_ref,
        coalesce(intracranial.scanned_at, graded.major_at) as major_at,
        coalesce(
            intracranial.scanned_at + {{ minutes(criteria, 'intracranial_minutes') }},
            graded.major_at + {{ minutes(criteria, 'other_minutes') }}
        ) as due_at,
        intracranial.hadm_id is not null or graded.unstable as urgent,
        coverage.first_entry <= admission.first_day_end as covered
    from admission
    left join reversal on admission.subject_id = reversal.subject_id and admission.hadm_id = reversal.hadm_id
    left join ordered on admission.subject_id = ordered.subject_id and admission.hadm_id = ordered.hadm_id
    left join graded on admission.subject_id = graded.subject_id and admission.hadm_id = graded.hadm_id
    left join intracranial on admission.subject_id = intracranial.subject_id and admission.hadm_id = intracranial.hadm_id
    left join {{ ref('emar_coverage') }} as coverage
        on admission.subject_id = coverage.subject_id and admission.hadm_id = coverage.hadm_id
),

decided as (
    select
        *,
        case
            when arrival is null then 'no_admission'
            when reversed_at <= due_at then 'prompt'
            when reversed_at > due_at then 'late'
            when reversed_at is not null then 'needless'
            when order_refs is not null or (urgent and covered is not true) then 'unrecorded'
            when urgent then 'omitted'
            else 'withheld'
        end as finding
    from facts
)

select
    subject_id,
    hadm_id,
    case
        when finding in ('prompt', 'withheld') then 'yes'
        when finding in ('late', 'needless', 'omitted') then 'no'
        else 'lack_of_data'
    end as verdict,
    case finding
        when 'no_admission' then 'The source has no such admission.'
        when 'needless' then 'A reversal agent was given, and the tables show no major bleed.'
        when 'unrecorded' then 'The tables do not show whether a reversal agent was given.'
        when 'omitted' then 'No reversal agent is charted for an intracranial or hypotensive bleed.'
        when 'withheld' then 'No reversal agent is charted, and the tables show no intracranial or hypotensive bleed.'
        else format('Minutes from the first sign of a major bleed to reversal: {}.', date_diff('minute', major_at, reversed_at))
    end as reason,
    finding = 'no_admission' as settled,
    {{ named_refs(
        severity='severity_ref', reversal='first_refs', absent="if(finding in ('omitted', 'withheld'), 'concentrate', null)"
    ) }} as evidence,
    {{ named_refs(
        given='given_refs', first_given='first_refs', ordered='order_refs', blood_loss='blood_loss_refs'
    ) }} as row_sets,
    arrival as audit_start,
    first_day_end as audit_end
from decided
