{% set discharge_list = listed(criteria, 'discharge_list', 'pattern') %}
{% set held_line = listed(criteria, 'held_line', 'pattern') %}
{% set withholding = listed(criteria, 'withholding', 'pattern') %}
{% set classes = ['renin_inhibitor', 'beta_blocker', 'mineralocorticoid', 'sglt2_inhibitor'] %}

-- Words in the summary only sort cases for sampling. They settle none.
with cases as (select * from {{ ref('cases') }}),

admission as (
    select cases.subject_id, cases.hadm_id, stay.ref, stay.arrival, stay.departure, stay.died, stay.earliest_year
    from cases
    left join {{ ref('admission_windows') }} as stay
        on cases.subject_id = stay.subject_id and cases.hadm_id = stay.hadm_id
),

measured as (
    select
        admission.subject_id,
        admission.hadm_id,
        string_agg(notes.ref, ' ') as echo_refs,
        arg_max({ 'fraction': notes.last_mentioned, 'ref': notes.ref }, (notes.charttime, notes.ref)) filter (
            notes.last_mentioned is not null and notes.charttime <= admission.departure
        ) as latest
    from admission
    inner join {{ ref('fractions') }} as notes on admission.subject_id = notes.subject_id
    group by admission.subject_id, admission.hadm_id
),

sections as (
    select
        notes.subject_id,
        notes.hadm_id,
        notes.ref,
        regexp_extract(notes.text, '(?is){{ discharge_list }}', 1) as whole_list,
        regexp_replace(whole_list, '{{ held_line }}', '', 'g') as taken,
        array_to_string(
            regexp_extract_all(notes.text, '(?i)[^.]*(?:{{ withholding }})[^.]*'), '.'
        ) as reasons
    from {{ ref('stg_discharge') }} as notes
    inner join cases on notes.subject_id = cases.subject_id and notes.hadm_id = cases.hadm_id
),

summaries as (
    select
        subject_id,
        hadm_id,
        max(ref) as summary_ref,
        {% for class in classes %}
            bool_or({{ matches(criteria, class, 'taken') }}) as {{ class }}_listed,
            bool_or({{ matches(criteria, class, 'reasons') }}) as {{ class }}_excused,
        {% endfor %}
        bool_or({{ matches(criteria, 'hydralazine', 'taken') }} and {{ matches(criteria, 'nitrate', 'taken') }}) as substituted,
        bool_or({{ matches(criteria, 'low_pressure', 'reasons') }}) as no_room,
        bool_or(regexp_matches(whole_list, '\d')) as has_list
    from sections
    group by subject_id, hadm_id
),

potassium as (
    select admission.hadm_id, arg_max(labs.result, (labs.charttime, labs.ref)) as last_result
    from admission
    inner join {{ ref('lab_results') }} as labs
        on admission.subject_id = labs.subject_id and labs.charttime between admission.arrival and admission.departure
    where labs.analyte = 'potassium' and labs.result is not null and not labs.hemolysed
    group by admission.hadm_id
),

decided as (
    select
        admission.*,
        measured.echo_refs,
        measured.latest,
        summaries.summary_ref,
        concat_ws(
            ', ',
            if(renin_inhibitor_listed or substituted or (renin_inhibitor_excused and no_room), null, 'renin inhibitor'),
            if(beta_blocker_listed or beta_blocker_excused, null, 'beta-blocker'),
            if(
                mineralocorticoid_listed or mineralocorticoid_excused
                or potassium.last_result >= {{ threshold(criteria, 'high_potassium') }},
                null, 'mineralocorticoid antagonist'
            ),
            if(
                admission.earliest_year >= {{ threshold(criteria, 'sglt2_year') }}
                and not (sglt2_inhibitor_listed or sglt2_inhibitor_excused),
                'SGLT2 inhibitor', null
            )
        ) as gaps,
        case
            when admission.died then 'died'
            when summaries.summary_ref is null then 'no_summary'
            when not summaries.has_list then 'no_list'
            when measured.latest is null then 'no_fraction'
            when measured.latest['fraction'] > {{ threshold(criteria, 'reduced') }} then 'not_reduced'
            when gaps != '' then 'gap'
            else 'complete'
        end as finding
    from admission
    left join measured on admission.subject_id = measured.subject_id and admission.hadm_id = measured.hadm_id
    left join summaries on admission.subject_id = summaries.subject_id and admission.hadm_id = summaries.hadm_id
    left join potassium on admission.hadm_id = potassium.hadm_id
)

select
    subject_id,
    hadm_id,
    case finding when 'complete' then 'yes' when 'gap' then 'no' else 'lack_of_data' end as verdict,
    case finding
        when 'died' then 'The patient died in hospital.'
        when 'no_summary' then 'The admission has no discharge summary.'
        when 'no_list' then 'No discharge list was found in the summary.'
        when 'no_fraction' then 'No ejection fraction was found in the notes.'
        when 'not_reduced' then format('The last ejection fraction mentioned is {:g}%.', latest['fraction'])
        when 'gap' then format('At an ejection fraction of {:g}%, no drug or reason was found for: {}.', latest['fraction'], gaps)
        else format('At an ejection fraction of {:g}%, each class seems prescribed or excused.', latest['fraction'])
    end as reason,
    finding in ('died', 'no_summary') as settled,
    {{ named_refs(
        ejection_fraction="if(finding not in ('died', 'no_summary'), latest['ref'], null)",
        discharge_list="if(finding in ('gap', 'complete'), summary_ref, null)",
        context="if(finding in ('died', 'no_summary'), ref, null)",
        absent="case finding when 'no_summary' then 'summary' when 'no_fraction' then 'ejection_fraction' end"
    ) }} as evidence,
    {{ named_refs(echo_notes='echo_refs') }} as row_sets,
    arrival as audit_start,
    departure as audit_end
from decided
