with cases as (select * from {{ ref('cases') }}),

admission as (
    select cases.subject_id, cases.hadm_id, stay.arrival, stay.departure, stay.age, stay.summary_refs
    from cases
    left join {{ ref('admission_windows') }} as stay
        on cases.subject_id = stay.subject_id and cases.hadm_id = stay.hadm_id
),

d_dimers as (
    select
        admission.hadm_id,
        min(labs.ref) as first_ref,
        bool_or(coalesce(
            labs.result >= greatest(
                {{ threshold(criteria, 'd_dimer_limit') }}, admission.age * {{ threshold(criteria, 'limit_per_year') }}
            ),
            {{ matches(criteria, 'above_range', 'labs.comments') }}
        )) as raised
    from admission
    inner join {{ ref('lab_results') }} as labs
        on admission.subject_id = labs.subject_id and labs.charttime between admission.arrival and admission.departure
    where {{ has_itemid(criteria, 'd_dimer', 'labs.itemid') }}
    group by admission.hadm_id
),

imaging as (
    select admission.hadm_id, arg_min(reports.ref, (reports.charttime, reports.ref)) as first_ref
    from admission
    inner join {{ ref('imaging_reports') }} as reports
        on admission.subject_id = reports.subject_id and reports.charttime between admission.arrival and admission.departure
    where {{ matches(criteria, 'lung_imaging', 'reports.exam') }}
    group by admission.hadm_id
),

wording as (
    select
        notes.hadm_id,
        bool_or({{ matches(criteria, 'mention', 'notes.text') }}) as mentioned,
        bool_or({{ matches(criteria, 'category', 'notes.text') }}) as categorised,
        bool_or({{ matches(criteria, 'treatment', 'notes.text') }}) as treated
    from {{ ref('stg_discharge') }} as notes
    where notes.hadm_id in (select cases.hadm_id from cases)
    group by notes.hadm_id
),

billed as (
    select distinct codes.hadm_id
    from {{ ref('stg_diagnoses_icd') }} as codes
    where {{ has_code(criteria, 'embolism', 'codes') }}
),

-- Past the first branch these are guesses from keywords. They spread a sample over the verdicts, and settle nothing.
decided as (
    select
        admission.*,
        d_dimers.first_ref as d_dimer_ref,
        imaging.first_ref as imaging_ref,
        case
            when admission.summary_refs is null then 'no_summary'
            when not wording.mentioned then 'unmentioned'
            when billed.hadm_id is not null and not wording.treated then 'untreated'
            when d_dimers.hadm_id is null and imaging.hadm_id is null then 'untested'
            when d_dimers.raised and imaging.hadm_id is null then 'stalled'
            when wording.categorised then 'worked_up'
            else 'no_category'
        end as finding
    from admission
    left join d_dimers on admission.hadm_id = d_dimers.hadm_id
    left join imaging on admission.hadm_id = imaging.hadm_id
    left join wording on admission.hadm_id = wording.hadm_id
    left join billed on admission.hadm_id = billed.hadm_id
)

select
    subject_id,
    hadm_id,
    case
        when finding = 'no_summary' then 'lack_of_data'
        when finding = 'no_category' then 'ambiguous'
        when finding in ('untested', 'worked_up') then 'yes'
        else 'no'
    end as verdict,
    case finding
        when 'no_summary' then 'There is no discharge summary.'
        when 'unmentioned' then 'No keyword for embolism is in the summary.'
        when 'untreated' then 'An embolism is billed, and no keyword for its treatment is in the summary.'
        when 'untested' then 'The summary mentions embolism, and no test was done.'
        when 'stalled' then 'A raised D-dimer was not followed by imaging.'
        when 'worked_up' then 'A test was done, and the summary has a keyword for a risk category.'
        else 'A test was done, and the summary has no keyword for a risk category.'
    end as reason,
    finding = 'no_summary' as settled,
    {{ named_refs(
        test="concat_ws(' ', d_dimer_ref, imaging_ref)",
        context='summary_refs',
        absent="case finding when 'no_summary' then 'summary' when 'unmentioned' then 'mention'
            when 'untested' then 'd_dimer imaging' when 'stalled' then 'imaging' end"
    ) }} as evidence,
    {{ named_refs() }} as row_sets,
    arrival as audit_start,
    departure as audit_end
from decided
