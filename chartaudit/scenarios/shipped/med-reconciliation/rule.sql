{% set discharge_list = listed(criteria, 'discharge_list', 'pattern') %}
{% set course = listed(criteria, 'course', 'pattern') %}

-- Drugs are matched by the first word of their names. That sorts cases for sampling, and settles none.
with cases as (select * from {{ ref('cases') }}),

admission as (
    select cases.*, stay.ref, stay.arrival, stay.departure, stay.died, stay.summary_refs
    from cases
    left join {{ ref('admission_windows') }} as stay
        on cases.subject_id = stay.subject_id and cases.hadm_id = stay.hadm_id
),

-- A drug has a row for each of its classes.
home as (
    select
        visits.hadm_id,
        visits.stay_id,
        regexp_extract(lower(drugs.name), '[a-z]{4,}') as word,
        min(drugs.ref) as ref,
        string_agg(drugs.ref, ' ') as refs,
        bool_and({{ matches(criteria, 'minor', "concat_ws(' ', drugs.name, drugs.etcdescription)") }}) as is_minor
    from {{ ref('stg_medrecon') }} as drugs
    inner join {{ ref('stg_edstays') }} as visits on drugs.stay_id = visits.stay_id
    where visits.hadm_id in (select cases.hadm_id from cases)
    group by visits.hadm_id, visits.stay_id, word
),

home_lists as (
    select hadm_id, string_agg(refs, ' ') as refs from home
    group by hadm_id
),

summaries as (
    select
        hadm_id,
        lower(string_agg(regexp_extract(text, '(?is){{ discharge_list }}', 1), ' ')) as drugs,
        lower(string_agg(regexp_extract(text, '(?is){{ course }}', 1), ' ')) as course
    from {{ ref('stg_discharge') }}
    where hadm_id in (select cases.hadm_id from cases)
    group by hadm_id
),

-- A row with neither a route nor a stop time is a pharmacy charge.
prescribed as (
    select hadm_id, ref, drug, stoptime from {{ ref('stg_prescriptions') }}
    where hadm_id in (select cases.hadm_id from cases) and (route is not null or stoptime is not null)
),

orders as (
    select hadm_id, min(ref) as ref from prescribed
    group by hadm_id
),

last_day as (
    select admission.hadm_id, doses.drug
    from admission
    inner join {{ ref('administrations') }} as doses
        on
            admission.subject_id = doses.subject_id
            and doses.given_at between admission.departure - {{ hours(criteria, 'last_day_hours') }} and admission.departure
    union
    select admission.hadm_id, ordered.drug
    from admission
    inner join prescribed as ordered on admission.hadm_id = ordered.hadm_id
    where
        coalesce(ordered.stoptime, admission.departure) >= admission.departure - {{ hours(criteria, 'last_day_hours') }}
        and admission.hadm_id not in (select covered.hadm_id from {{ ref('emar_coverage') }} as covered)
),

last_drugs as (
    select hadm_id, lower(string_agg(drug, ' ')) as drugs from last_day
    group by hadm_id
),

followed as (
    select
        home.*,
        regexp_matches(summaries.drugs, '\d') as has_list,
        not home.is_minor and not contains(summaries.drugs, home.word) as dropped,
        contains(summaries.course, home.word) as discussed,
        coalesce(contains(last_drugs.drugs, home.word), false) as still_given
    from home
    left join summaries on home.hadm_id = summaries.hadm_id
    left join last_drugs on home.hadm_id = last_drugs.hadm_id
),

compared as (
    select
        hadm_id,
        stay_id,
        bool_or(has_list) as has_list,
        min(word) filter (dropped and still_given) as overlooked,
        min(word) filter (dropped and not discussed) as unexplained,
        arg_max(ref, (dropped and still_given, dropped and not discussed, word)) as home_ref
    from followed
    group by hadm_id, stay_id
),

decided as (
    select
        admission.*,
        compared.* exclude (hadm_id, stay_id),
        home_lists.refs as home_refs,
        orders.ref as order_ref,
        case
            when admission.died then 'died'
            when admission.summary_refs is null then 'no_summary'
            when compared.home_ref is null then 'no_home_list'
            when not compared.has_list then 'no_list'
            when compared.overlooked is not null then 'overlooked'
            when compared.unexplained is not null then 'unexplained'
            else 'agree'
        end as finding,
        finding in ('died', 'no_summary', 'no_home_list') as settled
    from admission
    left join compared on admission.hadm_id = compared.hadm_id and admission.stay_id = compared.stay_id
    left join home_lists on admission.hadm_id = home_lists.hadm_id
    left join orders on admission.hadm_id = orders.hadm_id
)

select
    subject_id,
    hadm_id,
    stay_id,
    case finding
        when 'overlooked' then 'yes' when 'agree' then 'no' when 'unexplained' then 'ambiguous' else 'lack_of_data'
    end as verdict,
    case finding
        when 'died' then 'The patient died in hospital.'
        when 'no_summary' then 'The admission has no discharge summary.'
        when 'no_home_list' then 'The emergency stay has no home list for this admission.'
        when 'no_list' then 'No discharge list was found in the summary.'
        when 'overlooked' then format('The discharge list does not name {}, which ran to the last day.', overlooked)
        when 'unexplained' then format('Neither the discharge list nor the hospital course names {}.', unexplained)
        else 'The discharge list or the hospital course names each long-term home drug.'
    end as reason,
    settled,
    {{ named_refs(
        home_list='if(settled, null, home_ref)',
        inpatient_order='if(settled, null, order_ref)',
        discharge_list='if(settled, null, summary_refs)',
        context='if(settled, ref, null)',
        absent="case finding when 'no_summary' then 'summary' when 'no_home_list' then 'home_list' end"
    ) }} as evidence,
    {{ named_refs(home_drugs='home_refs', summaries='summary_refs', an_order='order_ref') }} as row_sets,
    arrival as audit_start,
    departure as audit_end
from decided
