{% set nothing_grew = '^no\\b|no (\\w+ )?growth|negative($|[.,;]| for| at| after)|not (detected|isolated|seen)|\\bnone\\b|sterile|pending|in progress|(normal|mixed|usual) .*flora|cancel' %}
{% set verdict = '^(S|I|R|SDD|NS|susceptible|sensitive|intermediate|resistant)$' %}

with own as (
    select observations.*, parts.above
    from {{ ref('observations') }} as observations
    inner join {{ ref('culture_parts') }} as parts on observations.id = parts.id
),

listed as (
    select id, above, result, left_out from own
    union all
    select id || '-' || generate_subscripts(parts, 1) as id, id as above, unnest(parts) as result, left_out
    from (select *, {{ components() }} as parts from own)
),

susceptibilities as (
    select *, if({{ says('result.flag', verdict) }}, result.flag, result.text) as verdict
    from listed
    where {{ says('result.flag', verdict) }} or {{ says('result.text', verdict) }} or result.code.system like '%antibiotic'
),

others as (
    select
        *,
        case
            when result.code.system like '%organism' then result.code.label
            when result.code.system like '%mimic-microbiology-%' then null
            when {{ says('result.code.label', 'stain|count|susceptib') }} or {{ says('result.text', nothing_grew) }} then null
            when {{ says('result.code.label', 'culture|\\bcx\\b|identified|organism|isolate') }} then result.text
        end as organism
    from own
    where id not in (select id from susceptibilities where above is not null)
),

-- A panel may stand between an isolate and its susceptibilities.
tested as (
    select susceptibilities.*, if(parent.organism is null, coalesce(parent.above, parent.id), parent.id) as isolate
    from susceptibilities
    inner join others as parent on susceptibilities.above = parent.id
    where susceptibilities.left_out is null
),

-- An isolate stands for its test. So does a test that has none.
results as (
    select
        own.* replace (coalesce(own.left_out, test.left_out) as left_out),
        coalesce(test.id, own.id) as test_id,
        coalesce(test.result.code.label, own.result.code.label) as test_name,
        coalesce(test.timed, own.timed) as drawn,
        coalesce(test.hadm_id, own.hadm_id) as admission,
        coalesce(test.specimen, own.specimen) as sample,
        coalesce(
            test.specimen_type, own.specimen_type, nullif(regexp_extract(test_name, ' in (.+?)( by |$)', 1), ''), test_name
        ) as sampled
    from others as own
    left join others as test on own.above = test.id
    where
        own.organism is not null and own.id not in (select above from others where organism is not null and above is not null)
        or own.id not in (select above from others where organism is not null and above is not null and left_out is null)
        and own.id not in (select above from tested where isolate != above)
)

select
    results.id || coalesce('/' || tested.id, '') as microevent_id,
    results.patient as subject_id,
    results.admission as hadm_id,
    results.sample as micro_specimen_id,
    results.drawn as chartdate,
    if(length(results.drawn) > 10, results.drawn, null) as charttime,
    if(
        {{ says('results.sampled', '^((whole|venous|arterial|peripheral) )?blood( specimen| sample)?( \\(specimen\\))?$') }}
        and {{ says('results.test_name', 'culture|identified') }},
        'BLOOD CULTURE', results.sampled
    ) as spec_type_desc,
    results.issued as storetime,
    results.test_name,
    if(results.result.code.system like '%mimic-microbiology-organism', results.result.code.code, null) as org_itemid,
    upper(results.organism) as org_name,
    if(
        results.organism is null, null,
        dense_rank() over (partition by results.patient, coalesce(results.sample, results.test_id) order by results.organism is null, results.id)
    ) as isolate_num,
    coalesce(
        names.panel_name, upper(regexp_replace(tested.result.code.label, '\s*(\[|\(|susc|\bMIC\b).*', '', 'i'))
    ) as ab_name,
    tested.result.comparator || {{ number_text('tested.result.number') }} as dilution_text,
    tested.result.comparator as dilution_comparison,
    tested.result.number as dilution_value,
    case upper(tested.verdict) when 'SDD' then 'I' when 'NS' then 'R' when 'SENSITIVE' then 'S'
        else if({{ says('tested.verdict', verdict) }}, upper(left(tested.verdict, 1)), tested.verdict)
    end as interpretation,
    nullif(concat_ws(' ', if(results.organism is null, results.result.text, null), results.comments), '') as comments,
    results.left_out,
    results.place
from results
left join tested on results.id = tested.isolate
left join {{ ref('panel_names') }} as names on regexp_matches(tested.result.code.label, names.pattern, 'i')
