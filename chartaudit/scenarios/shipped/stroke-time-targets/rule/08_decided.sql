-- Onset, occlusion and excuses are only in notes. Where there are notes, these findings only spread a sample.
select
    visit.*,
    doses.* exclude (hadm_id, stay_id),
    billed.* exclude (hadm_id, stay_id),
    ordered.order_refs,
    imaged.hadm_id is not null as has_reports,
    told.tells_puncture is true as summary_tells_puncture,
    told.rules_out is true as summary_rules_out,
    visit.arrival + {{ minutes(criteria, 'needle_minutes') }} as needle_due,
    doses.needle_at > needle_due as late,
    case
        when visit.arrival is null then 'no_arrival'
        when visit.summary_refs is null then 'no_summary'
        when doses.needle_at is not null then 'timed'
        when coalesce(ordered.order_refs, billed.thrombolysis_refs) is not null then 'untimed'
        when explained.hadm_id is not null then 'explained'
        else 'unexplained'
    end as finding
from visit
left join doses on visit.hadm_id = doses.hadm_id and visit.stay_id = doses.stay_id
left join ordered on visit.hadm_id = ordered.hadm_id and visit.stay_id = ordered.stay_id
left join billed on visit.hadm_id = billed.hadm_id and visit.stay_id = billed.stay_id
left join explained on visit.hadm_id = explained.hadm_id
left join imaged on visit.hadm_id = imaged.hadm_id
left join told on visit.hadm_id = told.hadm_id
