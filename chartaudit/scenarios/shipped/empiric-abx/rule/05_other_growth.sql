select
    graded.subject_id,
    graded.hadm_id,
    list(growth.panel_refs) filter (growth.in_blood) as panel_refs,
    bool_or(not list_contains(graded.organisms, growth.organism) and growth.drawn_at <= graded.period_end) as second_organism,
    bool_or(
        not list_contains(graded.organisms, growth.organism) and growth.in_blood
        and growth.drawn_at between graded.empiric_start and graded.empiric_end
    ) as mixed
from graded_culture as graded
inner join growth on graded.subject_id = growth.subject_id and graded.hadm_id = growth.hadm_id
group by graded.subject_id, graded.hadm_id
