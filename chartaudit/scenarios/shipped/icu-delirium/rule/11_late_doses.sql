select
    episode.stay_id,
    arg_min(doses.ref, (doses.given_at, doses.ref)) as dose_ref,
    list([
        doses.ended_at - {{ hours(criteria, 'procedure_hours') }}, doses.given_at + {{ hours(criteria, 'premedication_hours') }}
    ]) as around_doses,
    bool_and(
        doses.ended_at - {{ hours(criteria, 'procedure_hours') }} <= doses.given_at + {{ hours(criteria, 'premedication_hours') }}
    ) as all_brief,
    bool_or({{ matches(criteria, 'sedative_name', 'drug') }}) as any_sedative,
    -- eMAR and the ICU's inputs chart one dose twice, some minutes apart.
    max(doses.ended_at) <= min(doses.given_at) + {{ hours(criteria, 'occasion_hours') }} as one_occasion
from episode
inner join {{ ref('administrations') }} as doses on episode.subject_id = doses.subject_id
where
    ({{ matches(criteria, 'sedative_name', 'drug') }} or {{ matches(criteria, 'anticholinergic', 'drug') }})
    and not {{ matches(criteria, 'not_systemic', 'drug') }}
    and doses.ended_at > episode.stop_by and doses.given_at <= episode.audit_to and episode.stop_by < episode.audit_to
    and not exists (
        select 1 from {{ ref('stg_procedureevents') }} as done
        where
            done.stay_id = episode.stay_id and {{ has_itemid(criteria, 'sedated_procedure', 'done.itemid') }}
            and doses.given_at >= done.starttime - {{ hours(criteria, 'premedication_hours') }}
            and doses.ended_at <= done.starttime + {{ hours(criteria, 'procedure_hours') }}
    )
group by episode.stay_id
