select
    admission.*,
    compared.* exclude (hadm_id, stay_id),
    (
        select list(home_drugs.refs) from home_drugs
        where home_drugs.hadm_id = admission.hadm_id
    ) as home_refs,
    (
        select min(prescribed.ref) from prescribed
        where prescribed.hadm_id = admission.hadm_id
    ) as order_ref,
    (
        select list(prescribed.ref) from prescribed
        where
            prescribed.hadm_id = admission.hadm_id
            and contains(lower(prescribed.drug), coalesce(compared.overlooked, compared.unexplained))
    ) as dropped_order_refs,
    (
        select list(doses.ref) from {{ ref('administrations') }} as doses
        where
            doses.subject_id = admission.subject_id and doses.given_at between admission.arrival and admission.departure
            and (
                doses.given_at >= admission.last_day_start
                or contains(lower(doses.drug), coalesce(compared.overlooked, compared.unexplained))
            )
    ) as dose_refs,
    case
        when admission.died then 'died'
        when admission.summary_refs is null then 'no_summary'
        when compared.home_ref is null then 'no_home_list'
        when not compared.has_list then 'no_list'
        when compared.overlooked is not null then 'overlooked'
        when compared.unexplained is not null then 'unexplained'
        else 'agree'
    end as finding,
    finding in ('died', 'no_summary', 'no_home_list') as settled
from admission
left join compared on admission.hadm_id = compared.hadm_id and admission.stay_id = compared.stay_id
