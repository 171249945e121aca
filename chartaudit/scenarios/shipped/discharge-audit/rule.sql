select
    note_id,
    hadm_id,
    subject_id,
    case finding
        when 'contradicted' then 'yes' when 'holds' then 'no' when 'disputed' then 'ambiguous' else 'lack_of_data'
    end as verdict,
    case finding
        when 'no_note' then 'The note is not a discharge summary of this admission.'
        when 'unmeasured' then 'No temperature was charted in the ICU.'
        when 'uncovered' then 'The summary denies fever for the whole admission, and wards chart no temperatures.'
        when 'disputed' then format('A reading of {:.1f} °C is disputed by another.', peak)
        else format(
            'ICU temperatures peaked at {:.1f} °C, with fever in {} of them, which seems to {} the summary.',
            peak, fevers, if(finding = 'holds', 'fit', 'contradict')
        )
    end as reason,
    finding in ('no_note', 'unmeasured') as first_gate,
    finding = 'no_note' as settled,
    {
        'claim': note_ref,
        'record': if(finding = 'no_note', null, peak_ref),
        'context': if(finding = 'no_note', admission_ref, null),
        'absent': if(finding = 'unmeasured', 'temperature', null)
    } as evidence,
    { 'first_labs': [first_labs_at, first_labs_at] } as spans,
    {
        'own_summary': finding != 'no_note',
        'denies_fever': denies,
        'claims_blood': claims_blood,
        'claims_creatinine': claims_creatinine,
        'claims_culture': claims_culture,
        'claims_extubation': claims_extubation,
        'claims_labs': claims_labs,
        'claims_hemoglobin': claims_hemoglobin,
        'claims_potassium': claims_potassium,
        'claims_drug': claims_drug,
        'claims_endoscopy': claims_endoscopy,
        'claims_doses': claims_doses
    } as facts,
    arrival as audit_start,
    departure as audit_end
from decided
