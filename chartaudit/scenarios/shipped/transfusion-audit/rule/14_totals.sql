-- One row an admission, over all of its units. Only the first 15 are cited.
select
    subject_id,
    hadm_id,
    count(*) as unit_count,
    count(*) filter (finding = 'low') as low_count,
    {% for column in ['unit_ref', 'hemoglobin_ref', 'limit_ref', 'reason_refs'] %}
        list({{ column }}) filter (place <= 15) as cited_{{ column }},
    {% endfor %}
    list([drawn_at, started_at]) filter (finding in ('low', 'fell', 'diluted')) as since_low_draws,
    list([drawn_at - {{ hours(criteria, 'dilution_hours') }}, drawn_at]) filter (
        finding = 'low' and (undiluted < hemoglobin_limit) is not true and vasopressors is null and unstable is not true
    ) as before_low_draws,
    list(paired_refs) as all_paired,
    list(recent_refs) as all_recent,
    list(vital_refs) as all_vitals,
    list(unit_ref) filter (result >= hemoglobin_limit) as above_limit,
    list([vasopressors, drain_refs, fell_from]) as all_signs
from ranked_units
group by subject_id, hadm_id
