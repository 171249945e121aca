-- What was given on the last day. Without eMAR, what was still on order then counts too.
with last_day as (
    select admission.hadm_id, doses.drug
    from admission
    inner join {{ ref('administrations') }} as doses
        on admission.subject_id = doses.subject_id and doses.given_at between admission.last_day_start and admission.departure
    union
    select admission.hadm_id, ordered.drug
    from admission
    inner join prescribed as ordered on admission.hadm_id = ordered.hadm_id
    where coalesce(ordered.stoptime, admission.departure) >= admission.last_day_start and not admission.has_emar
)

select hadm_id, lower(string_agg(drug, ' ')) as drugs from last_day
group by hadm_id
