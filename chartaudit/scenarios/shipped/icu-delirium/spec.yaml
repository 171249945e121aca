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
spans:
  unscreened: The first day that lacks a screen, or the whole stay if too little was charted to judge it.
  until_positive: In a stay that was screened throughout, the time up to its first clearly positive screen or its end.
  too_late: The audited hours after the 12 in which the drugs must stop.
  around_doses: The time in which a procedure would exempt each late dose, unless one ran too long for that.
facts:
  short_stay: The stay lasted under 12 hours.
  orders_decide: The care passes every other step, and eMAR does not cover the audited hours.
  departure: A day lacks its screen, a drug was given late, or too few elements were charted.
  late_sedative: A late dose decides the case, and one was of a benzodiazepine or meperidine.
  late_anticholinergic: A late dose decides the case, and all were of the other drugs.
  lacks_mobility: Too few elements were charted, and mobility is one that is missing.
  lacks_family: Too few elements were charted, and family contact is one that is missing.
overturners:
  - id: screens
    record: the stay's delirium screens
    confirms: [yes, no, lack_of_data, ambiguous]
    during: admission
    rows: [screens]
    examples:
      - {table: chartevents, itemid: 228332, label: Delirium assessment, category: Pain/Sedation, value: Negative}
      - {table: chartevents, itemid: 228337, label: CAM-ICU MS Change, category: Pain/Sedation, value: "No", valuenum: 0}
    wording: Each day needs a completed screen
  - id: missing-screen
    record: a screen, in both of its charted forms, in the time that lacks one
    overturns: [no, lack_of_data]
    during: unscreened
    examples:
      - {table: chartevents, itemid: 228332, label: Delirium assessment, category: Pain/Sedation, value: Negative}
      - {table: chartevents, itemid: 228337, label: CAM-ICU MS Change, category: Pain/Sedation, value: "No", valuenum: 0}
    wording: A screen is what was charted at one time as a Delirium assessment, as CAM-ICU features, or as both
    proof: rule-in-some-cases
  - id: sedation-scores
    record: sedation scores in the time that lacks a screen
    overturns: [no, lack_of_data]
    during: unscreened
    if_none: [short_stay]
    examples:
      - {table: chartevents, itemid: 228096, label: Richmond-RAS Scale, category: Pain/Sedation, value: "-5 Unarousable", valuenum: -5}
    wording: RASS was charted and was always -3 or lower
    proof: rule-in-some-cases
    stories: [unarousable_and_then_screened_overturned]
  - id: first-positive
    record: the first positive delirium assessment in all of the stay
    overturns: [yes, lack_of_data, ambiguous]
    during: until_positive
    examples:
      - {table: chartevents, itemid: 228332, label: Delirium assessment, category: Pain/Sedation, value: Positive}
    wording: Audit the 48 hours that start with it
    proof: rule-in-some-cases
  - id: positive-features
    record: CAM-ICU features that show delirium where no result does
    overturns: [yes]
    during: until_positive
    if_none: [positive]
    needs: any
    examples:
      - {table: chartevents, itemid: 228337, label: CAM-ICU MS Change, category: Pain/Sedation, value: "Yes", valuenum: 1}
      - {table: chartevents, itemid: 229326, label: CAM-ICU MS Change, category: Pain/Sedation, value: "Yes", valuenum: 1}
      - {table: chartevents, itemid: 228300, label: CAM-ICU MS change, category: Pain/Sedation, value: "Yes", valuenum: 1}
    wording: It is disputed if the two contradict each other
    stories: [a_result_that_contradicts_its_features_overturned]
  - id: late-dose
    record: a late dose of each kind of drug that causes delirium, in both eMAR and the ICU's inputs
    overturns: [yes, lack_of_data]
    during: too_late
    examples:
      - {table: inputevents, itemid: 221385, label: Lorazepam (Ativan), category: Medications, amount: 2, amountuom: mg}
      - {table: emar, medication: LORazepam}
      - {table: emar, medication: DiphenhydrAMINE}
    wording: may be given or running more than 12 hours after the screen
    proof: rule
  - id: standing-order
    record: an order for a drug that causes delirium, where there is no eMAR
    confirms: [yes, lack_of_data]
    during: too_late
    if_any: [orders_decide]
    examples:
      - {table: prescriptions, drug: DiphenhydrAMINE, route: PO}
      - {table: prescriptions, drug: LORazepam, route: PO}
    wording: lack_of_data if eMAR does not cover the audited hours, and one of those drugs
  - id: exempting-procedure
    record: a procedure that would exempt a late dose
    overturns: [no, ambiguous]
    during: around_doses
    examples:
      - {table: procedureevents, itemid: 224385, label: Intubation, category: 1-Intubation/Extubation}
    wording: A dose is exempt from 2 hours before, to 1 hour after, the start of a charted intubation
    proof: rule
  - id: mobility
    record: activity or range-of-motion exercise after the positive screen
    overturns: [no, ambiguous]
    if_any: [lacks_mobility]
    needs: any
    examples:
      - {table: chartevents, itemid: 229321, label: Activity / Mobility (JH-HLM), category: Treatments, value: 4 - Chair - Transfer to chair/bed, valuenum: 4}
      - {table: chartevents, itemid: 224084, label: Activity, category: Treatments, value: Chair}
    wording: activity beyond bedrest and turning in bed
    proof: rule-in-some-cases
    stories: [every_element_but_one]
  - id: family
    record: contact with the family, in both the flowsheet and the ICU's procedures
    overturns: [no, ambiguous]
    if_any: [lacks_family]
    examples:
      - {table: chartevents, itemid: 224024, label: Family Communication, category: Restraint/Support Systems, value: Family Visited}
      - {table: procedureevents, itemid: 228128, label: Family updated by MD, category: 7-Communication}
    wording: a Family Communication entry, or a family update or meeting among the ICU's procedures
    proof: rule-in-some-cases
    stories: [left_in_bed_and_alone_overturned]
  - id: excuse
    record: a clinical reason for the departure in the notes
    overturns: [no, ambiguous]
    during: admission
    if_any: [departure]
    if_none: [late_sedative, late_anticholinergic]
    examples:
      - {table: discharge, text: "Lorazepam was continued for alcohol withdrawal and seizures."}
      - {table: discharge, text: "Delirium screening was not possible under sedation and paralysis, and then comfort care."}
    keywords: [benzodiazepine, Ativan, CIWA, EtOH, CMO, CAM-ICU, confusion, mental status, dementia, language barrier]
    wording: A sound clinical reason in the record excuses any departure
    stories: [benzodiazepine_continued_for_withdrawal_overturned]
  - id: sedative-excuse
    record: a reason for the late sedative in the notes
    overturns: [no, ambiguous]
    confirms: [yes]
    during: admission
    if_any: [late_sedative]
    examples:
      - {table: discharge, text: "Lorazepam was continued for alcohol withdrawal and seizures."}
    keywords: [benzodiazepine, Ativan, midazolam, Versed, diazepam, Valium, meperidine, CIWA, EtOH, paralysis, comfort, CMO]
    wording: A sound clinical reason in the record excuses any departure
    stories: [benzodiazepine_continued_for_withdrawal_overturned]
  - id: anticholinergic-excuse
    record: a reason for the late anticholinergic drug in the notes
    overturns: [no, ambiguous]
    confirms: [yes]
    during: admission
    if_any: [late_anticholinergic]
    examples:
      - {table: discharge, text: "Diphenhydramine was given for an allergic reaction, with hives."}
    keywords: [Benadryl, hydroxyzine, promethazine, scopolamine, antihistamine, anticholinergic, allergy, anaphylaxis, rash, itching,
      pruritus, nausea, secretions]
    wording: A sound clinical reason in the record excuses any departure
    stories: [antihistamine_on_two_occasions_overturned]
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
      barrier, or by a reason in a note.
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
