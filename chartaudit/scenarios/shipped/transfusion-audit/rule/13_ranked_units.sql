-- The first unit in this order decides the admission.
select
    *,
    row_number() over (
        partition by subject_id, hadm_id
        order by
            list_position(
                ['unjustified', 'untimed', 'no_hemoglobin', 'unwatched', 'no_summary', 'unconfirmed', 'diluted'], finding
            ) nulls last,
            started_at, unit_ref
    ) as place,
    case finding
        when 'vasopressor' then vasopressors[:1]
        when 'unstable' then low_refs
        when 'draining' then drain_refs[:3]
        when 'fell' then fell_from[:1]
    end as reason_refs
from judged_units
