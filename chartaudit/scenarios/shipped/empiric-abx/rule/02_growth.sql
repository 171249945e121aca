-- Each isolate of the admission, from blood or elsewhere, with its susceptibility panel.
select
    admission.subject_id,
    admission.hadm_id,
    results.micro_specimen_id,
    results.org_name,
    results.isolate_num,
    case
        {%- for kind in ['skin_staph', 'viridans', 'diphtheroid'] %}
            when {{ matches(criteria, kind, 'results.org_name') }} then '{{ kind }}'
        {%- endfor %}
        else results.org_name
    end as organism,
    {{ matches(criteria, 'blood_culture', 'cultures.specimen') }} as in_blood,
    cultures.drawn_at,
    cultures.date_only,
    max(results.storetime) filter (results.interpretation is not null) as reported_at,
    string_agg(results.ab_name || '=' || results.interpretation, ';' order by results.ab_name) as panel,
    list(results.ref order by results.ref) filter (results.interpretation is not null) as panel_refs,
    min(results.ref) as ref
from admission
inner join {{ ref('cultures') }} as cultures on admission.subject_id = cultures.subject_id
inner join {{ ref('stg_microbiologyevents') }} as results
    on cultures.subject_id = results.subject_id and cultures.micro_specimen_id = results.micro_specimen_id
where
    cultures.grew and results.org_name is not null
    and not {{ matches(criteria, 'screen', 'cultures.specimen') }}
    and (
        cultures.hadm_id = admission.hadm_id
        or cultures.drawn_at between if(cultures.date_only, date_trunc('day', admission.arrival), admission.arrival)
        and admission.departure
    )
group by all
