select
    admission.subject_id,
    admission.hadm_id,
    admission.summary_refs,
    coalesce(graded.deadline, admission.arrival) as audit_start,
    coalesce(graded.period_end, admission.departure) as audit_end,
    admission.arrival,
    admission.departure,
    graded.drawn_at,
    graded.empiric_start,
    graded.empiric_end,
    graded.grown,
    graded.stain_unknown,
    graded.culture_refs,
    graded.reported_at,
    cover.covered,
    cover.uncovered,
    coalesce(regimen.last_broad_dose > graded.deadline, false) as ran_late,
    coalesce(charting.charted_at_draw or regimen.cabinet_recorded, false) as first_hours_recorded,
    other_growth.* exclude (subject_id, hadm_id),
    regimen.* exclude (subject_id, hadm_id),
    case
        when graded.drawn_at is null then 'no_panel'
        when graded.doubtful then 'contaminant'
        when graded.date_only or graded.reported_at is null then 'untimed'
        when cover.uncovered and charting.charted_early then 'uncovered'
        when ran_late then 'late'
        when not cover.covered then 'cover_unknown'
        when not regimen.needs_narrowing then 'nothing_to_narrow'
        when regimen.last_broad_dose >= graded.last_day then 'left_early'
        when charting.charted_late is not true then 'uncharted'
        when
            regimen.broad_order_end > graded.deadline
            and coalesce(charting.emar_end, graded.drawn_at) < least(regimen.broad_order_end, graded.period_end, graded.last_day)
            then 'uncharted'
        else 'narrowed'
    end as finding
from admission
left join graded_culture as graded on admission.subject_id = graded.subject_id and admission.hadm_id = graded.hadm_id
left join other_growth on admission.subject_id = other_growth.subject_id and admission.hadm_id = other_growth.hadm_id
left join cover on admission.subject_id = cover.subject_id and admission.hadm_id = cover.hadm_id
left join regimen on admission.subject_id = regimen.subject_id and admission.hadm_id = regimen.hadm_id
left join charting on admission.subject_id = charting.subject_id and admission.hadm_id = charting.hadm_id
