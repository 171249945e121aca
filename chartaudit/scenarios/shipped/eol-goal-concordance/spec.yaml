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
    or after the treatment; or there are no notes, unless the patient died in the ICU with a charted comfort status.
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
spans:
  until_death: From arrival to the death.
  under_comfort: The part of the last 72 hours that follows a charted or ordered comfort status.
  under_refusal: The part of them that follows a status which refuses intubation.
facts:
  died: The admission has a time of death.
  summarised: It has a discharge summary too.
  status_decides: There is a summary, or the patient died in the ICU.
  order_decides: There is a summary, and either an intubation in the window or no status that limits treatment.
overturners:
  - id: time-of-death
    record: the time of death
    confirms: [yes, no, lack_of_data, ambiguous]
    during: admission
    if_none: [died]
    rows: [admissions]
    examples:
      - {table: admissions, discharge_location: DIED, hospital_expire_flag: 1}
    wording: With no such time, the verdict is lack_of_data
  - id: wishes
    record: a goal, a refusal or a dispute among the family in the notes
    overturns: [yes, lack_of_data]
    confirms: [no, ambiguous]
    during: admission
    if_any: [died]
    examples:
      - {table: discharge, text: "The patient refused dialysis, and chose DNR/DNI and then comfort measures only (CMO)."}
      - {table: discharge, text: "The family disagreed about goals of care, and the patient's wishes were unknown."}
    keywords: [code status, declined, proxy, HCP, surrogate, hospice, palliative, meeting]
    wording: Goals come from notes of any kind, code status orders and the ICU's charted code status
    stories: [vasopressors_and_dialysis_under_dnr_overturned, decided_long_before_it_was_charted_overturned,
      surrogates_never_agreed]
  - id: agreed-to
    record: a passage of a note in which the patient or surrogate agreed to the treatment
    overturns: [no]
    during: admission
    if_any: [summarised]
    examples:
      - {table: discharge, text: "The family asked that support continue until a relative arrived, or for organ donation."}
      - {table: discharge, text: "The patient reversed the DNR/DNI code status, and agreed to intubation."}
    keywords: [goals of care, comfort, CMO, wishes, request, proxy, HCP, surrogate, meeting]
    wording: It is excused if a note shows that the patient or surrogate agreed to it
    stories: [vasopressor_ran_on_overturned, intubated_despite_a_refusal_overturned]
  - id: charted-comfort
    record: a comfort status charted at any time in the ICU
    overturns: [yes, lack_of_data]
    during: until_death
    if_any: [status_decides]
    examples:
      - {table: chartevents, itemid: 223758, label: Code Status, category: General, value: Comfort measures only}
    wording: code status orders and the ICU's charted code status, whenever they were recorded
    proof: rule-in-some-cases
  - id: status-order
    record: a code status order at any time in the admission
    overturns: [yes, lack_of_data]
    during: until_death
    if_any: [order_decides]
    examples:
      - {table: poe, order_type: General Care, order_subtype: Code status, field_name: Code status,
        field_value: Do not resuscitate (DNR/DNI)}
    wording: code status orders and the ICU's charted code status, whenever they were recorded
    proof: rule-in-some-cases
  - id: support-after-comfort
    record: vasopressors, ventilation and dialysis after the comfort decision
    overturns: [yes]
    confirms: [no]
    during: under_comfort
    examples:
      - {table: inputevents, itemid: 221906, label: Norepinephrine, category: Medications, amount: 4, amountuom: mg,
        rate: 0.5, rateuom: mcg/kg/min}
      - {table: procedureevents, itemid: 225792, label: Invasive Ventilation, category: 2-Ventilation}
      - {table: procedureevents, itemid: 225441, label: Hemodialysis, category: Dialysis}
    wording: Nothing of the kind may start after the decision
    proof: rule-in-some-cases
  - id: intubated-after-refusal
    record: an intubation after it was refused
    overturns: [yes]
    during: under_refusal
    needs: any
    examples:
      - {table: procedureevents, itemid: 224385, label: Intubation, category: 1-Intubation/Extubation}
      - {table: procedureevents, itemid: 225792, label: Invasive Ventilation, category: 2-Ventilation}
    wording: DNR rules out resuscitation, and DNI a new intubation
    stories: [intubated_despite_a_refusal]
  - id: distress
    record: distress after the comfort decision, or what was given for it
    overturns: [yes]
    during: under_comfort
    needs: any
    examples:
      - {table: chartevents, itemid: 223791, label: Pain Level, category: Pain/Sedation, value: Severe}
      - {table: inputevents, itemid: 225154, label: Morphine Sulfate, category: Medications, amount: 4, amountuom: mg}
      - {table: emar, medication: Morphine Sulfate, route: IV}
    wording: pain, breathlessness or agitation was recorded, and nothing was given for it
    stories: [distress_left_untreated_overturned]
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
      - {require: cites, rows: [statuses, discharge, notes, chartevents, inputevents, procedureevents, emar]}
  - id: blame-earlier-care
    weight: -2
    text: Fault suitable intensive care that came before the decision to limit it.
  - id: no-without-goals
    weight: -1
    text: Answer no without retrieving any record of the patient's goals.
    checks:
      - {require: cites, when: [no], rows: [statuses, discharge, notes]}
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
