select
    subject_id,
    hadm_id,
    case
        when finding = 'kept' then 'yes'
        when finding in ('against_comfort', 'against_refusal') then 'no'
        else 'lack_of_data'
    end as verdict,
    case finding
        when 'no_death' then 'The admission has no time of death.'
        when 'no_summary' then 'There is no summary, and this is not an ICU death with a charted comfort status.'
        when 'against_comfort' then 'Life support began or ran on after a comfort status was charted.'
        when 'against_refusal' then 'An intubation was charted under a status that refuses it.'
        when 'no_goal' then 'Neither a code status nor a keyword in the summary shows a goal.'
        else 'A goal seems to be recorded, and no charted treatment goes against a charted status.'
    end as reason,
    finding = 'no_death'
    or (finding = 'no_summary' and not {{ has_other_notes('hadm_id') }}) as first_gate,
    finding = 'no_death'
    or (finding = 'no_summary' and not may_need_no_summary and not {{ has_other_notes('hadm_id') }}) as settled,
    {
        'goal': [goal_ref, summary_refs],
        'treatment': departure_ref,
        'context': ref,
        'absent': if(finding = 'no_summary', 'summary', null)
    } as evidence,
    { 'statuses': status_refs } as row_sets,
    {
        'until_death': [arrival, deathtime],
        'under_comfort': [if(comfort_at < window_start, window_start, comfort_at), deathtime],
        'under_refusal': [if(refused_at < window_start, window_start, refused_at), deathtime]
    } as spans,
    {
        'died': deathtime is not null,
        'summarised': deathtime is not null and summary_refs is not null,
        'status_decides': summary_refs is not null or died_there,
        'order_decides': summary_refs is not null and (intubated or goal_ref is null)
    } as facts,
    arrival as audit_start,
    departure as audit_end
from decided
