-- One row an admission, over all of its units. Only the first 15 are cited.
select
    subject_id,
    hadm_id,
    count(*) as unit_count,
    count(*) filter (finding = 'low') as low_count,
    {% for column in ['unit_ref', 'hemoglobin_ref', 'limit_ref', 'reason_refs'] %}
        list({{ column }}) filter (place <= 15) as cited_{{ column }},
    {% endfor %}
    list(paired_refs) as all_paired,
    list(recent_refs) as all_recent,
    list(vital_refs) as all_vitals,
    list(unit_ref) filter (result >= hemoglobin_limit) as above_limit,
    list([vasopressors, drain_refs, fell_from]) as all_signs
from ranked_units
group by subject_id, hadm_id
