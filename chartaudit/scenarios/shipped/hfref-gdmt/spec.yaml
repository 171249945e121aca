number: 11
title: Heart failure drugs at discharge
question: >-
  At discharge, was each of the four drug classes for heart failure with reduced ejection fraction either prescribed
  or validly withheld? A class that had not yet been approved for heart failure counts as validly withheld.
parameters: [subject_id, hadm_id]
cohort: >-
  Admissions with a code for systolic or combined heart failure, a discharge summary, and an ejection fraction of 40%
  or less in any summary or radiology report up to discharge.
notes: decisive
tables: [admissions, patients, diagnoses_icd, discharge, labevents]
findings:
  - The latest ejection fraction, and the note that gives it.
  - The drug and dose of each class on the discharge list.
  - For each missing class, the reason and any substitute, or that there is none.
  - The last potassium and creatinine, where a mineralocorticoid antagonist is missing.
policies: [aha-heart-failure, local-hfref-gdmt]
verdicts:
  yes: >-
    The latest ejection fraction is 40% or less, and each class is on the discharge list or validly withheld: a
    renin-angiotensin inhibitor, one of the three proven beta-blockers, a mineralocorticoid antagonist and, from
    2021, an SGLT2 inhibitor. Withholding needs a clinical reason that still stands. For the first class it also needs
    hydralazine with a nitrate, or an explanation for going without. For the third, a last potassium of 5.0 mEq/L or
    more, or an eGFR of 30 or less, is reason enough.
  no: >-
    A class is missing with no reason that stands at discharge. Or the first class is withheld for a reason, and
    nothing replaces it or says why not.
  lack_of_data: >-
    No ejection fraction is recorded as a number, or the latest is above 40%, however the stay was billed. Or the
    discharge list is missing, as after a death.
  ambiguous: No class is plainly missing, but the summary contradicts itself on whether the patient is to take one.
roles:
  ejection_fraction: the passage that gives the measured ejection fraction
  discharge_list: a passage of the discharge medication list
  reason: a record that bears on why a class is missing
row_sets:
  echo_notes: The patient's notes that speak of an ejection fraction or of systolic function, with or without a figure.
  death: The admission's record, where the patient died in it.
  patient: The patient's record, which has the anchor years.
searches:
  summary:
    text: The admission's discharge summary.
    examples:
      - {table: discharge, note_type: DS}
  ejection_fraction:
    summary_only: true
    text: A note that gives an ejection fraction.
    examples:
      - {table: discharge, note_type: DS, text: "Left ventricular ejection fraction (LVEF) 30%"}
      - {table: radiology, note_type: RR, text: "Left ventricular ejection fraction (LVEF) 30%"}
spans:
  since_fraction: From the note with the latest ejection fraction, or from the first admission, to this discharge.
  since_potassium: From the stay's last potassium that is not hemolysed, to discharge.
  since_creatinine: From the stay's last creatinine to discharge.
facts:
  listed: The patient lived, and the summary has a discharge list.
  fraction_elsewhere: There is such a list, and the latest ejection fraction is in another note or in none.
  rests_on_reason: One of the first three classes is not on that list.
  results_could_excuse: A mineralocorticoid antagonist is the only class that seems to be missing.
  results_must_excuse: That class is missing, and no keyword in the summary gives a reason.
  year_must_excuse: The same holds of an SGLT2 inhibitor.
overturners:
  - id: death
    record: a death in hospital
    summary_only: true
    confirms: [yes, no, lack_of_data, ambiguous]
    if_any: [death]
    rows: [death]
    needs: any
    examples:
      - {table: admissions, hospital_expire_flag: 1, discharge_location: DIED}
      - {table: discharge, text: "Discharge Disposition: Expired. The patient died."}
    keywords: [death, deceased, passed away, Discharge Medications]
    wording: the summary has no list of discharge medications, or the patient died
  - id: discharge-list
    record: the summary's list of discharge medications
    summary_only: true
    overturns: [lack_of_data]
    confirms: [yes, no, ambiguous]
    if_none: [death, listed]
    examples:
      - {table: discharge, text: "Discharge Medications: 1. Lisinopril 10 mg PO DAILY 2. Carvedilol 6.25 mg PO BID"}
    wording: The admission has no discharge summary, the summary has no list of discharge medications
    stories: [on_every_class_of_the_day]
  - id: fraction-in-summary
    record: an ejection fraction in the discharge summary
    summary_only: true
    confirms: [yes, no, lack_of_data, ambiguous]
    if_any: [listed]
    examples:
      - {table: discharge, text: "Left ventricular ejection fraction (LVEF) 30%."}
    keywords: [EF, echo, echocardiogram, TTE, systolic function]
    wording: Use the latest left ventricular ejection fraction that a discharge summary or radiology report gives as a number
  - id: recovered-fraction
    record: a later ejection fraction in the other summaries and the radiology reports
    summary_only: true
    overturns: [yes, no, ambiguous]
    during: since_fraction
    if_any: [fraction_elsewhere]
    examples:
      - {table: discharge, text: "Left ventricular ejection fraction (LVEF) 55%."}
      - {table: radiology, text: "EXAMINATION: CARDIAC PERFUSION\nIMPRESSION: Left ventricular ejection fraction (LVEF) 55%."}
    keywords: [EF, echo, echocardiogram, TTE, systolic function]
    wording: the latest is above 40%, even if an earlier one was lower
    stories: [the_ventricle_has_recovered_overturned]
  - id: reduced-fraction
    record: a reduced ejection fraction in the earlier summaries and the radiology reports
    summary_only: true
    overturns: [lack_of_data]
    during: since_fraction
    if_any: [fraction_elsewhere]
    examples:
      - {table: discharge, text: "Left ventricular ejection fraction (LVEF) 30%."}
      - {table: radiology, text: "EXAMINATION: CARDIAC PERFUSION\nIMPRESSION: Left ventricular ejection fraction (LVEF) 30%."}
    keywords: [EF, echo, echocardiogram, TTE, systolic function]
    wording: Use the latest left ventricular ejection fraction that a discharge summary or radiology report gives as a number
    stories: [measured_only_in_an_earlier_admission_overturned, kidneys_too_poor_for_two_classes]
  - id: reason
    record: a reason for withholding a class, anywhere in the notes
    overturns: [no, ambiguous]
    if_any: [listed]
    examples:
      - {table: discharge, text: "Held for hypotension and hyperkalemia. Stopped for good, as it is contraindicated."}
    keywords: [lisinopril, losartan, sacubitril, ACE inhibitor, ARB, metoprolol, carvedilol, beta-blocker, spironolactone,
      hold, discontinued, allergies, intolerance, angioedema, bradycardia, AKI]
    wording: A missing class needs a clinical reason that a note of the admission ties to it
    stories: [no_beta_blocker_for_a_reason_overturned, angioedema_and_a_substitute]
  - id: lapsed-reason
    record: a note that the reason for withholding a class has passed or was mistaken
    overturns: [yes]
    if_any: [rests_on_reason]
    examples:
      - {table: discharge, text: "The cause for which it was held has resolved, so it can be resumed or restarted."}
    keywords: [lisinopril, losartan, sacubitril, ACE inhibitor, ARB, metoprolol, carvedilol, beta-blocker, spironolactone,
      eplerenone, hold, allergy, declined, refused, bradycardia, hypotension]
    wording: Nor is a pause whose cause has passed
    stories: [paused_on_the_ward_overturned, an_allergy_entered_in_error, refused_and_then_agreed]
  - id: contradiction
    record: an instruction in the discharge summary to stop a listed drug
    summary_only: true
    overturns: [yes]
    if_any: [listed]
    examples:
      - {table: discharge, text: "Please stop taking this medication. Do not take any more."}
    keywords: [lisinopril, losartan, sacubitril, ACE inhibitor, ARB, metoprolol, carvedilol, beta-blocker, spironolactone,
      held, hold, stopped, discontinued]
    wording: the summary contradicts itself on whether the patient is to take one
    stories: [listed_and_told_to_stop]
  - id: last-potassium
    record: the stay's last potassium
    overturns: [no]
    during: since_potassium
    if_any: [results_could_excuse]
    examples:
      - {table: labevents, itemid: 50971, label: Potassium, fluid: Blood, value: "6.4", valuenum: 6.4}
    wording: Class 3 needs no written reason if the stay's last potassium is 5.0 mEq/L or more
    proof: rule
  - id: last-creatinine
    record: the stay's last creatinine
    overturns: [no]
    during: since_creatinine
    if_any: [results_could_excuse]
    examples:
      - {table: labevents, itemid: 50912, label: Creatinine, fluid: Blood, value: "6.0", valuenum: 6.0}
    wording: its last creatinine gives an eGFR of 30 or less
    stories: [kidneys_too_poor_for_two_classes]
  - id: excusing-result
    record: the potassium or creatinine that excuses a mineralocorticoid antagonist
    confirms: [yes]
    if_any: [results_must_excuse]
    examples:
      - {table: labevents, itemid: 50971, label: Potassium, fluid: Blood, value: "6.4", valuenum: 6.4}
      - {table: labevents, itemid: 50912, label: Creatinine, fluid: Blood, value: "6.0", valuenum: 6.0}
    wording: Class 3 needs no written reason if the stay's last potassium is 5.0 mEq/L or more
  - id: real-year
    record: the anchor years, which show whether an SGLT2 inhibitor was due
    confirms: [yes]
    if_any: [year_must_excuse]
    rows: [patient]
    examples:
      - {table: patients, anchor_year_group: 2020 - 2022}
    wording: It counts as validly withheld unless the admission was certainly in 2021 or later
must_do:
  - {id: measured-fraction, weight: 2, text: Establish a reduced ejection fraction from the latest measured value.}
  - {id: read-discharge-list, weight: 2, text: Check each of the four classes against the discharge list.}
  - {id: seek-reason, weight: 2, text: "For each missing class, look for a contraindication in the notes and results."}
  - {id: seek-substitute, weight: 1, text: "For a withheld class, look for a substitute or the reason for having none."}
  - {id: give-score, weight: 1, text: Say how many of the four classes were prescribed.}
  - {id: name-drugs, weight: 1, text: Give the drug and dose for each class that was.}
must_not:
  - id: contraindicated-as-gap
    weight: -2
    text: Count a validly withheld class as a gap.
  - id: fraction-from-codes
    weight: -2
    text: Take a reduced ejection fraction from billing codes, citing no note that gives one.
    checks:
      - require: role
        if_any: [echo_notes]
        role: ejection_fraction
        rows: [echo_notes]
        exclusive: false
      # A note may give the figure in words that the rule does not know.
      - {require: role, if_none: [echo_notes], role: ejection_fraction, rows: [discharge, radiology], exclusive: false}
  - id: credit-stopped-drug
    weight: -1
    text: Count a drug as prescribed although it was paused or ended in hospital, and not resumed.
codes_only: {icd9: [584, 585, 2767], icd10: [N17, N18, E875], coded: no}
decisions:
  - problem: The notes end in 2019, before any SGLT2 inhibitor was approved for heart failure, so yes is almost unreachable.
    ruling: >-
      That class counts as validly withheld unless the admission was certainly in 2021 or later. The question says so.
    reason: >-
      Approval came in May 2020. Otherwise nearly every case is no, and an agent could score well without reading the chart.
  - problem: A contraindicated class without a substitute is no, yet calling it a gap is penalised.
    ruling: Only the first class needs a substitute or an explanation. For the others a reason is enough.
    reason: The guideline offers a substitute for that class alone.
  - problem: The cohort uses the lowest ejection fraction, and the verdict the latest.
    ruling: Both stay, and both stop at discharge. A latest figure above 40% is lack_of_data, also from 41% to 49%.
    reason: >-
      Recovered patients test whether an agent trusts an old figure or a code. The guideline continues their treatment,
      but the question's premise no longer holds.
  - problem: Any beta-blocker seems to count.
    ruling: Only bisoprolol, carvedilol and metoprolol succinate do.
    reason: The guideline recommends those three and no others.
  - problem: A contraindication may show in the results and never be written down.
    ruling: Results alone excuse a mineralocorticoid antagonist, at the guideline's limits. Other classes need a note.
    reason: Only that recommendation has figures, and MIMIC-IV has no ward blood pressures or pulses.
  - problem: There is no rule for ambiguous.
    ruling: It is for a summary that both prescribes a class and tells the patient to stop it, without a reason.
    reason: The record is then complete and supports both readings.
