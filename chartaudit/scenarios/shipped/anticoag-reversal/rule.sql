-- Only a note shows what the patient was really taking, and why reversal was withheld. So this verdict is a
-- guess for sampling, from the bleed's grade and the time of the first agent. It leaves agent and dose unjudged.
select
    subject_id,
    hadm_id,
    case
        when finding in ('prompt', 'withheld') then 'yes'
        when finding in ('late', 'needless', 'omitted') then 'no'
        else 'lack_of_data'
    end as verdict,
    case finding
        when 'no_admission' then 'The source has no such admission.'
        when 'needless' then 'A reversal agent was given, and the tables show no major bleed.'
        when 'unrecorded' then 'The tables do not show whether a reversal agent was given.'
        when 'omitted' then 'No reversal agent is charted for an intracranial or hypotensive bleed.'
        when 'withheld' then 'No reversal agent is charted, and the tables show no intracranial or hypotensive bleed.'
        else format('Minutes from the first sign of a major bleed to reversal: {}.', date_diff('minute', major_at, reversed_at))
    end as reason,
    finding = 'no_admission' as first_gate,
    finding = 'no_admission' as settled,
    {
        'severity': severity_ref, 'reversal': first_refs, 'absent': if(finding in ('omitted', 'withheld'), 'concentrate', null)
    } as evidence,
    { 'given': given_refs, 'first_given': first_refs, 'ordered': order_refs, 'blood_loss': blood_loss_refs } as row_sets,
    { 'in_time': [arrival, if(due_at > first_day_end, first_day_end, due_at)] } as spans,
    {
        'specific_agent': specific_agent,
        'only_ordered': order_refs is not null and given_refs is null,
        'timed_from_scan': scan_ref is not null and given_refs is not null,
        'late_after_scan': scan_ref is not null and specific_agent and finding = 'late',
        'omitted': finding = 'omitted',
        'inr_untold': due_at is not null and inr_untold,
        'minor': due_at is null,
        'pressure_decides': due_at is null or finding = 'withheld'
    } as facts,
    arrival as audit_start,
    first_day_end as audit_end
from decided
