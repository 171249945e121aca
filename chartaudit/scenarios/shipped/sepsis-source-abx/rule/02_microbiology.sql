-- From the start of the day of arrival, since some cultures have only a date.
select
    admission.subject_id,
    admission.hadm_id,
    micro.ref,
    micro.spec_type_desc as specimen,
    micro.org_name,
    micro.ab_name,
    micro.interpretation,
    micro.storetime,
    cultures.drawn_at,
    cultures.grew and micro.org_name is not null and not {{ matches(criteria, 'screen', 'specimen') }} as grew
from admission
inner join {{ ref('stg_microbiologyevents') }} as micro on admission.subject_id = micro.subject_id
inner join {{ ref('cultures') }} as cultures
    on micro.subject_id = cultures.subject_id and micro.micro_specimen_id = cultures.micro_specimen_id
where
    micro.hadm_id = admission.hadm_id
    or cultures.drawn_at between date_trunc('day', admission.arrival) and admission.departure
