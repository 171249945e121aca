-- Each drug against each isolate. `active` is null where neither the panel nor the protocol tells.
select
    isolates.subject_id,
    isolates.hadm_id,
    isolates.ref as isolate,
    drugs.* exclude (subject_id, hadm_id),
    isolates.profile || drugs.agent as pairing,
    case
        when regexp_matches(isolates.profile, ';' || agents.panel_name || '=[IR];') then false
        when contains(isolates.profile, ';' || agents.panel_name || '=S;') then true
        when {{ matches(criteria, 'active', 'pairing') }} then true
        when {{ matches(criteria, 'inactive', 'pairing') }} then false
    end as active,
    {{ matches(criteria, 'too_broad', 'pairing') }} and not {{ matches(criteria, 'exempt', 'pairing') }} as too_broad
from isolates
left join drugs on isolates.subject_id = drugs.subject_id and isolates.hadm_id = drugs.hadm_id
left join {{ ref('antibiotics') }} as agents on drugs.agent = agents.agent
