select
    admission.*,
    totals.* exclude (subject_id, hadm_id),
    unit.* exclude (subject_id, hadm_id, finding),
    coalesce(unit.finding, 'no_units') as finding,
    unit.finding in ('unjustified', 'unwatched', 'no_summary', 'unconfirmed') as unexplained,
    admission.summary_refs is not null or not (admission.source_has_notes or unit.billed_ref is not null) as can_be_no,
    format(
        'The unit of {} followed a hemoglobin of {:.1f}, against a limit of {:.1f}',
        strftime(unit.started_at, '%Y-%m-%d %H:%M'), unit.result, unit.hemoglobin_limit
    ) as unit_text
from admission
left join totals on admission.subject_id = totals.subject_id and admission.hadm_id = totals.hadm_id
left join ranked_units as unit on admission.subject_id = unit.subject_id and admission.hadm_id = unit.hadm_id and unit.place = 1
