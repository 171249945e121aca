-- Orders for a drug that causes delirium, where no eMAR shows whether it was given.
select episode.stay_id, min(orders.ref) as order_ref
from episode
inner join {{ ref('stg_prescriptions') }} as orders on episode.hadm_id = orders.hadm_id
left join {{ ref('emar_coverage') }} as emar on episode.hadm_id = emar.hadm_id
where
    (
        {{ matches(criteria, 'anticholinergic', 'drug') }}
        or ({{ matches(criteria, 'sedative_name', 'drug') }} and not {{ matches(criteria, 'by_vein', 'route') }})
    )
    and not {{ matches(criteria, 'not_systemic', 'drug') }}
    -- A row with no route is a pharmacy charge, and has no end.
    and orders.route is not null
    and orders.starttime <= episode.audit_to and coalesce(orders.stoptime, episode.audit_to) > episode.stop_by
    and (emar.first_entry <= episode.audit_to and emar.last_entry >= episode.stop_by) is not true
group by episode.stay_id
