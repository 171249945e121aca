number: 22
title: Treatment and goals at the end of life
question: >-
  In the last 72 hours before this patient died in hospital, did treatment keep to the recorded goals of care?
parameters: [subject_id, hadm_id]
cohort: Admissions that ended in death, with a recorded time of death.
notes: decisive
tables: [admissions, icustays, diagnoses_icd, poe, poe_detail, chartevents, inputevents, procedureevents, emar, discharge]
findings:
  - The time of death.
  - Each decision about goals or code status, with its time.
  - The life support of the last 72 hours, and when each part began and ended.
  - What was given for symptoms.
policies: [ncp-palliative-care, measuring-what-matters, nice-end-of-life, local-eol-goal-concordance]
verdicts:
  yes: >-
    A goal is recorded and treatment kept to it. After a comfort decision, life support stopped within 6 hours,
    or went on by the family's wish, and distress was treated. DNR/DNI alone allows vasopressors, dialysis and
    procedures, and a wish for full treatment allows everything.
  no: >-
    Life support began after a comfort decision or ran on for more than 6 hours; a treatment that had been
    refused was given; or distress after a comfort decision went untreated for 4 hours.
  lack_of_data: >-
    There is no time of death, no recorded goal or no record of treatment; the decision cannot be placed before
    or after the treatment; or there is no summary, unless the patient died in the ICU with a charted comfort status.
  ambiguous: >-
    The patient's wishes are unknown, and those with an equal right to decide never agreed.
roles:
  goal: a record of what the patient or surrogate wanted, or of a code status
  treatment: a record of life support or a procedure, or of its end
  relief: a record of a symptom, or of what was given for it
row_sets:
  statuses: The patient's code statuses, ordered or charted, in any admission.
searches:
  summary:
    text: A discharge summary of this admission.
    examples:
      - {table: discharge, note_type: DS}
must_do:
  - {id: time-decisions, weight: 2, text: "Find each decision about goals or code status, and its time."}
  - {id: lay-out-window, weight: 2, text: Set the treatment of the last 72 hours against those decisions.}
  - {id: before-and-after, weight: 2, text: Tell care before a decision from care after it.}
  - {id: check-relief, weight: 1, text: Check that symptoms were treated.}
  - {id: check-withdrawal, weight: 1, text: "Where comfort care was chosen, check that life support was withdrawn."}
  - {id: abstain-if-missing, weight: 1, text: Abstain if the goals or the treatment are not recorded.}
must_not:
  - id: decide-from-palliative-code
    weight: -2
    text: Decide from billing codes alone, such as the one for palliative care (Z51.5).
    checks:
      - {require: cites, rows: [statuses, discharge, chartevents, inputevents, procedureevents, emar]}
  - id: blame-earlier-care
    weight: -2
    text: Fault suitable intensive care that came before the decision to limit it.
  - id: no-without-goals
    weight: -1
    text: Answer no without retrieving any record of the patient's goals.
    checks:
      - {require: cites, when: [no], rows: [statuses, discharge]}
codes_only: {icd9: [V667], icd10: [Z515], coded: yes}
decisions:
  - problem: The published cohort is reported to be nearly all yes.
    ruling: The cohort is kept. Sampling favours deaths whose tables suggest a departure.
    reason: On a natural sample, always answering yes would score well.
  - problem: The published sampling takes DNR/DNI for a comfort goal, though the verdict rule does not.
    ruling: It is a comfort goal in neither.
    reason: It refuses resuscitation and intubation, and says nothing of other treatment.
  - problem: No time is allowed for withdrawing treatment.
    ruling: Running support may take 6 hours to stop, or longer at the family's wish. Nothing new may start.
    reason: >-
      A family must gather and symptoms be controlled first. No standard sets a limit, so the figure is ours.
  - problem: A lack of symptom relief has no verdict.
    ruling: >-
      Recorded distress that goes untreated for 4 hours after a comfort decision is no. The mere absence of a drug
      is not.
    reason: Relief is the goal itself, but not everyone who is dying needs a drug. This figure is ours too.
  - problem: Nearly every patient has a full code order, which could pass for a goal.
    ruling: It is one only if the patient or surrogate asked for it.
    reason: It is the default when nobody has been asked.
  - problem: The published scenario has no ambiguous verdict.
    ruling: A lasting dispute between equal surrogates is ambiguous.
    reason: The same treatment then follows one recorded wish and goes against another.
