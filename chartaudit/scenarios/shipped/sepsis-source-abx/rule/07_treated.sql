select
    admission.subject_id,
    admission.hadm_id,
    arg_min(doses.ref, (doses.started_at, doses.ref)) as first_ref,
    list(distinct doses.ref) as refs,
    bool_or(doses.started_at > microbiology.storetime + {{ hours(criteria, 'adjust_hours') }}) as inactive_drug_ran_on
from admission
inner join {{ ref('antibiotic_records') }} as doses on admission.subject_id = doses.subject_id
inner join {{ ref('antibiotics') }} as agents on doses.agent = agents.agent
left join microbiology
    on
        admission.subject_id = microbiology.subject_id and admission.hadm_id = microbiology.hadm_id
        and agents.panel_name = microbiology.ab_name and microbiology.interpretation = 'R' and microbiology.grew
where doses.shown_by = 'given' and doses.started_at between admission.arrival and admission.departure
group by admission.subject_id, admission.hadm_id
