-- The summary decides what was indicated, so this verdict only stratifies.
select
    subject_id,
    hadm_id,
    verdict,
    case
        when summary_refs is null then 'There is no discharge summary.'
        when len(gaps) > 0 then format('The tables show no result for: {}.', replace(array_to_string(gaps, ', '), '_', ' '))
        else format('The tables show the usual checks, and {} trigger.', if(verdict = 'yes', 'a measured or billed', 'no'))
    end as reason,
    summary_refs is null and not {{ has_other_notes('hadm_id') }} as first_gate,
    summary_refs is null and not {{ has_other_notes('hadm_id') }} as settled,
    {
        'workup': workup_refs,
        'trigger': coalesce(trigger_ref, summary_refs),
        'context': admission_ref,
        'absent': list_intersect(gaps, ['paracentesis', 'blood_culture'])
    } as evidence,
    { 'earlier_creatinine': baseline_refs } as row_sets,
    { 'last_creatinine': [baseline_at, baseline_at] } as spans,
    {
        'summarised': summary_refs is not null,
        'tapped': summary_refs is not null and list_contains(done, 'paracentesis'),
        'only_untapped': summary_refs is not null and gaps = ['paracentesis'],
        'only_uncultured': summary_refs is not null and gaps = ['blood_culture'],
        'untold_culture': list_contains(done, 'blood_culture') and not tells_culture,
        'untold_chest': list_contains(done, 'chest') and not tells_chest,
        'untold_baseline': not tells_baseline,
        'untold_ascites': has_ascites is not true and not denies_ascites and not list_contains(done, 'paracentesis'),
        'untold_tap': list_contains(done, 'paracentesis') and not tells_tap
    } as facts,
    arrival as audit_start,
    window_end as audit_end
from decided
