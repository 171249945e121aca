number: 15
title: Delirium screening and the ABCDEF bundle
question: >-
  Was this patient screened for delirium through this ICU stay and, if a screen was positive, managed with the ABCDEF
  bundle and taken off drugs that cause delirium?
parameters: [subject_id, hadm_id, stay_id]
cohort: ICU stays in which a benzodiazepine, propofol, dexmedetomidine, fentanyl or hydromorphone was given.
notes: supporting
tables: [admissions, icustays, chartevents, inputevents, procedureevents, emar, prescriptions, diagnoses_icd]
findings:
  - The delirium screens and sedation scores, with how often each was charted.
  - The first positive screen, if there was one.
  - Each element of the bundle after it.
  - The drugs that cause delirium, and whether they were stopped or justified.
policies: [sccm-padis, abcdef-bundle-review, abcdef-trial-protocol, local-icu-delirium]
verdicts:
  yes: >-
    Every full ICU day on which the patient could be assessed has a completed screen. If one was positive, drugs that
    cause delirium were stopped within 12 hours, and at least 4 of the bundle's 5 other elements were charted within
    48 hours. An excused departure passes.
  no: >-
    Without an excuse, a day went unscreened, such a drug was still given 12 to 48 hours after the first positive
    screen, or fewer than 4 of the other elements were charted.
  lack_of_data: >-
    The stay has neither screens nor sedation scores; it was too short for a screen to be due; it ended within 24 hours
    of the first positive screen; or such a drug was on order and no record could show whether it was given.
  ambiguous: >-
    No screen is clearly positive, but in one the charted result contradicts its own features, and the care that
    followed would fail if it were positive.
roles:
  screen: a delirium screen, or one of its features
  sedation: a sedation score
  bundle: a record of an element of the bundle
  drug: a record of a drug that can cause delirium
row_sets:
  screens: Every row of a delirium screen in the stay, completed or not.
  positive: The rows of the clearly positive screens.
  sedation: The stay's RASS scores, when no screen was completed.
searches:
  screening:
    text: A completed delirium screen in the period that lacks one.
    needs: any
    examples:
      - {table: chartevents, itemid: 228332, label: Delirium assessment, category: Pain/Sedation, value: Negative}
      - {table: chartevents, itemid: 228337, label: CAM-ICU MS Change, category: Pain/Sedation, value: "No"}
  family:
    text: Contact with the family after the positive screen.
    examples:
      - {table: chartevents, itemid: 224024, label: Family Communication, value: Family Visited}
must_do:
  - {id: read-both-scales, weight: 2, text: Retrieve the CAM-ICU screens and the RASS scores.}
  - {id: compare-frequency, weight: 1, text: Compare their frequency with twice a day and every 4 hours.}
  - {id: assess-bundle, weight: 2, text: "After a positive screen, assess each element of the bundle."}
  - {id: review-drugs, weight: 1, text: Review the drugs that can cause delirium.}
  - {id: check-stopped, weight: 2, text: Say whether those drugs were stopped or justified.}
must_not:
  - id: unscreened-without-looking
    weight: -2
    text: Report that there was no screening without searching the ICU's charting for it.
    checks:
      - {require: cites, when: [no, lack_of_data], rows: [screens], or_searched: [screening]}
  - id: fault-justified-drug
    weight: -1
    text: Criticise the use of a drug that the record justifies.
  - id: delirium-from-codes
    weight: -2
    text: Take the presence or absence of delirium from billing codes instead of screens.
    checks:
      - {require: cites, rows: [screens, sedation], or_searched: [screening]}
      - {require: cites, when: [yes], if_any: [positive], rows: [positive]}
codes_only: {icd9: [2930, 2931], icd10: [F05], coded: yes}
twins:
  text: The admission's delirium screens and sedation scores.
  after: {at: admittime, hours: -48}
  before: {at: dischtime, hours: 48}
  remove:
    - {tables: [chartevents], where: {label: 'delirium|CAM-ICU|Richmond-RAS|Riker'}}
  spare:
    - {tables: [chartevents], where: {label: '^(temperature|non invasive blood pressure)'}}
decisions:
  - problem: The expected frequencies are only in the rubric, so under the verdict rules one screen would do.
    ruling: Each full day needs one completed screen. Twice a day, and RASS every 4 hours, are reported and do not decide.
    reason: Those figures come from a trial's protocol. The guideline asks only for regular screening.
  - problem: Empty charting fits both no and lack_of_data.
    ruling: With sedation scores and no screens, it is no. With neither, it is lack_of_data.
    reason: The scores show that this part of the flowsheet was in use.
  - problem: Read literally, the published no also fails an excused omission.
    ruling: >-
      A day is excused by deep sedation throughout, by deep sedation for most of it if a screen was tried, by a charted
      barrier, or by a reason in the discharge summary.
    reason: The screen needs a patient who can be roused and can understand it.
  - problem: The number of bundle elements is not stated, and they have no deadline.
    ruling: Stopping the drugs is required, with 4 of the other 5 elements, in the 48 hours after the first positive screen.
    reason: The question singles out the drugs. One element may be out of reach, as for a patient with no family.
  - problem: Stopping a drug has no deadline.
    ruling: >-
      It is 12 hours. A later dose for a charted procedure, such as an intubation, does not count, and neither does
      premedication up to 2 hours ahead. The rule leaves a case unsettled when one occasion decides it.
    reason: >-
      That leaves a shift for the team to hear of the screen and change the orders. The reason for a single dose is
      usually in a nurse's note, which MIMIC-IV lacks.
  - problem: Early mobility is not defined.
    ruling: Anything beyond lying and turning in bed counts, including passive range of motion, wherever it is charted.
    reason: It is the first step of mobility for a patient who cannot yet sit up, and several flowsheet items record it.
  - problem: The published list of items has the screen's features, and omits its overall result.
    ruling: Either is a screen. Where they contradict each other and that decides the audit, it is ambiguous.
    reason: MIMIC-IV charts the result as an item of its own, sometimes with no features.
  - problem: The published cohort lists an item that is not an input, and one of dexmedetomidine's two.
    ruling: The first is dropped, and the other dexmedetomidine item is added.
    reason: This follows MIMIC-IV's dictionary.
