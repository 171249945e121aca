-- One row a case: what grew, and the times that follow from the draw and the report.
select
    admission.*,
    doubtful,
    drawn_at,
    bool_or(date_only) as date_only,
    bool_or(starts_with(profile, ' ')) as stain_unknown,
    list(organism) as organisms,
    rtrim(string_agg(distinct lower(org_name), ' and ' order by lower(org_name)), '.') as grown,
    flatten(list(panel_refs order by panel_refs))[:40] as culture_refs,
    drawn_at - {{ hours(criteria, 'empiric_hours') }} as empiric_start,
    least(drawn_at + {{ hours(criteria, 'empiric_hours') }}, departure) as empiric_end,
    max(isolates.reported_at) as reported_at,
    max(isolates.reported_at) + {{ hours(criteria, 'deadline_hours') }} as deadline,
    max(isolates.reported_at) + {{ hours(criteria, 'last_hours') }} as period_end,
    departure - {{ hours(criteria, 'running_hours') }} as last_day
from admission
inner join isolates on admission.subject_id = isolates.subject_id and admission.hadm_id = isolates.hadm_id
group by all
