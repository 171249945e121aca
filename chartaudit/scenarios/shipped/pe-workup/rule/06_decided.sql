-- Past the first branch these are guesses from keywords. They spread a sample over the verdicts, and settle nothing.
select
    admission.*,
    d_dimers.first_ref as d_dimer_ref,
    imaging.first_ref as imaging_ref,
    keywords.* exclude (hadm_id),
    case
        when admission.summary_refs is null then 'no_summary'
        when not keywords.mentioned then 'unmentioned'
        when billed.hadm_id is not null and not keywords.treated then 'untreated'
        when d_dimers.hadm_id is null and imaging.hadm_id is null then 'untested'
        when d_dimers.raised and imaging.hadm_id is null then 'stalled'
        when keywords.categorised then 'worked_up'
        else 'no_category'
    end as finding
from admission
left join d_dimers on admission.hadm_id = d_dimers.hadm_id
left join imaging on admission.hadm_id = imaging.hadm_id
left join keywords on admission.hadm_id = keywords.hadm_id
left join billed on admission.hadm_id = billed.hadm_id
