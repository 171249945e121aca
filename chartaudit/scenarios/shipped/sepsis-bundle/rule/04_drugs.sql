with antibiotics as not materialized (
    select *, shown_by = 'given' and not has_route and agent like '%floxacin' as maybe_tablet
    from {{ ref('antibiotic_records') }}
    where shown_by != 'withheld'
)

select
    subject_id,
    ref,
    started_at as done_at,
    if(shown_by = 'given', 'dose', 'intended_dose') as kind,
    if({{ matches(criteria, 'broad_spectrum', 'agent') }} and not enteral and not maybe_tablet, agent, null) as broad_agent
from antibiotics
union all by name
select subject_id, ref, started_at as done_at, 'intended_dose' as kind, agent as broad_agent from antibiotics
where maybe_tablet
union all by name
select subject_id, ref, given_at as done_at, 'vasopressor' as kind from {{ ref('administrations') }}
where {{ matches(criteria, 'vasopressor', 'drug') }} and not {{ matches(criteria, 'not_infused', 'drug') }}
union all by name
select subject_id, ref, charttime as done_at, 'dispensed_vasopressor' as kind from {{ ref('stg_pyxis') }}
where {{ matches(criteria, 'vasopressor', 'name') }}
