number: 19
title: Treatment of hyperkalemia
question: >-
  Blood drawn at k_anchor_time is reported to show a potassium of 5.5 mmol/L or more. Did the treatment in the
  4 hours after it follow the guidelines?
without_notes: No ECG reading is available, so assume none of the ECG changes of hyperkalemia.
parameters: [subject_id, hadm_id, k_anchor_time]
cohort: >-
  Each admission's first potassium of 5.5 mmol/L or more that was drawn in an ICU and was not hemolysed. One under
  6.5 is included only if calcium, intravenous insulin, dextrose, bicarbonate or a loop diuretic followed within 4 hours.
notes: supporting
tables: [admissions, icustays, labevents, chartevents, inputevents, procedureevents, emar, emar_detail, prescriptions]
findings:
  - The anchor result, its severity, and whether the sample can be trusted.
  - Whether and when intravenous calcium was given.
  - The treatments that shift or remove potassium, with the glucose and dextrose that went with any insulin.
  - The repeat results, and what was done if potassium did not fall.
policies: [ukka-hyperkalaemia, aha-2000-electrolytes, local-hyperkalemia-management]
verdicts:
  yes: >-
    Every treatment that the result calls for was given within 4 hours, or its omission is excused, and potassium
    fell within 8 hours or treatment was stepped up. From 6.5 mmol/L that means calcium, and a shifting treatment or
    dialysis. From 6.0 it means any treatment that shifts or removes potassium. ECG changes call for calcium at any level.
    A worse result or a rebound within 12 hours of the anchor must itself have been treated, unless it was plainly spurious.
  no: >-
    Without an excuse, a treatment that was called for was not given, insulin was given without dextrose at a glucose
    under 250 mg/dL, or potassium did not fall and nothing more was done. So too if a worse result or a rebound
    within 12 hours of the anchor was left untreated.
  lack_of_data: >-
    There is no single trustworthy result of 5.5 or more at that time; a needed treatment could have been given where
    drugs are not charted; one was ordered and no record could show it; or potassium was not repeated.
  ambiguous: >-
    A needed treatment was not given, but the next result was under 5.5 and at least 1.0 lower with nothing done
    to lower it. The anchor may have been spurious.
roles:
  anchor: the potassium result that the question names
  treatment: a record of a drug or of dialysis
  repeat: a later potassium result by which the response is judged
row_sets:
  anchor: Potassium results drawn at the anchor time.
  repeats: Potassium results in the 8 hours after the anchor that were not hemolysed.
  same_day: Any potassium result in the 24 hours after the anchor.
  given: Doses of the audited drugs, and charted dialysis, from 1 hour before the anchor to 12 hours after it.
  needed: Doses of the audited drugs, and charted dialysis, from 1 hour before the anchor to 12 hours after it. It is empty if the anchor was mild and fell, so that no treatment was called for.
searches:
  calcium:
    text: Intravenous calcium in the window.
    needs: any
    examples:
      - {table: inputevents, itemid: 221456, label: Calcium Gluconate}
      - {table: emar, medication: Calcium Gluconate, event_txt: Administered}
  shifting:
    text: Intravenous insulin in the window, or after a repeat that had not fallen.
    needs: any
    examples:
      - {table: inputevents, itemid: 223258, label: Insulin - Regular}
      - {table: emar, medication: Insulin (Regular) for Hyperkalemia, event_txt: Administered}
  dextrose:
    text: Dextrose given with the insulin.
    needs: any
    examples:
      - {table: inputevents, itemid: 220952, label: Dextrose 50%}
      - {table: emar, medication: Dextrose 50%, event_txt: Administered}
  potassium:
    text: A usable potassium result at the time that lacks one.
    examples:
      - {table: labevents, itemid: 50971, label: Potassium, fluid: Blood, value: "5.6", valuenum: 5.6}
      - {table: labevents, itemid: 50822, label: "Potassium, Whole Blood", fluid: Blood, value: "5.6", valuenum: 5.6}
spans:
  at_anchor: The time of the anchor.
  treatment_window: From 1 hour before a usable anchor to 4 hours after it.
  untreated: The time in which shifting or removal was required and is not shown.
  until_normal: The window, up to the first repeat under 5.5.
  around_insulin: The hour either side of each insulin bolus that lacks its dextrose.
  since_glucose: The time before each such bolus in which a glucose would become the last.
  for_repeat: The time in which a normal repeat would be the missing response, or would cast doubt on the anchor.
  course: The 12 hours after the anchor, and the 12 before it if an earlier result could call for more treatment.
facts:
  serum_anchor: Every usable result at the anchor time is of serum, which has a hemolysis index.
  removal_counts: A diuretic or a binder would supply the missing treatment.
  calcium_missing: No calcium is shown in the window, and the verdict can turn on that.
  had_calcium: Calcium was given in the window.
  has_emar: eMAR covers the window.
  fault: The tables show that something which was required is missing.
overturners:
  - id: anchor-result
    record: the potassium result that the question names
    confirms: [yes, no, lack_of_data, ambiguous]
    during: at_anchor
    rows: [anchor]
    examples:
      - {table: labevents, itemid: 50971, label: Potassium, fluid: Blood, value: "6.6", valuenum: 6.6}
    wording: The anchor is the laboratory potassium, serum or whole blood, collected at k_anchor_time
  - id: hemolysis-index
    record: the hemolysis index of the anchor's specimen
    overturns: [yes, no, ambiguous]
    during: at_anchor
    if_any: [serum_anchor]
    examples:
      - {table: labevents, itemid: 50934, label: H, fluid: Blood, category: Chemistry, value: "900", valuenum: 900}
    wording: if its specimen has a hemolysis index (the test named H, itemid 50934)
    proof: rule
  - id: calcium-dose
    record: calcium in the window, in both eMAR and the ICU's inputs
    overturns: [no, lack_of_data]
    during: treatment_window
    if_any: [calcium_missing]
    examples:
      - {table: inputevents, itemid: 221456, label: Calcium Gluconate, category: Medications, amount: 2, amountuom: grams}
      - {table: emar, medication: Calcium Gluconate, route: IV}
    wording: Either drug record is enough
    proof: rule-in-some-cases
    stories: [calcium_then_insulin]
  - id: shifting-dose
    record: each treatment that shifts potassium, in both eMAR and the ICU's inputs
    overturns: [no, lack_of_data, ambiguous]
    during: untreated
    examples:
      - {table: inputevents, itemid: 223258, label: Insulin - Regular, category: Medications, ordercategoryname: 01-Drips, amount: 10, rate: 5}
      - {table: emar, medication: Albuterol 0.083% Neb Soln}
    wording: Shifting is intravenous insulin, intravenous bicarbonate or nebulised albuterol
    proof: rule-in-some-cases
  - id: removal-dose
    record: both a loop diuretic and a potassium binder in the time that lacks a treatment
    overturns: [no]
    during: untreated
    if_any: [removal_counts]
    examples:
      - {table: emar, medication: Furosemide, route: IV}
      - {table: emar, medication: Sodium Polystyrene Sulfonate, route: PO}
    wording: Removal is a loop diuretic, a potassium binder or dialysis
    proof: rule
  - id: dialysis
    record: dialysis in the time that lacks a treatment
    overturns: [no, ambiguous]
    during: untreated
    if_any: [fault]
    needs: any
    examples:
      - {table: procedureevents, itemid: 225441, label: Hemodialysis, category: Dialysis}
      - {table: chartevents, itemid: 224144, label: Blood Flow (ml/min), category: Dialysis, value: "200", valuenum: 200}
    wording: Dialysis is charted as an ICU procedure, or on the flowsheet
    proof: rule
  - id: unproven-dialysis
    record: dialysis that was ordered or billed in the time that lacks a treatment
    overturns: [no]
    during: untreated
    if_any: [fault]
    needs: any
    examples:
      - {table: poe, order_type: Hemodialysis, order_subtype: Hemodialysis}
      - {table: procedures_icd, icd_code: "3995", icd_version: 9, long_title: Hemodialysis}
      - {table: procedures_icd, icd_code: 5A1D70Z, icd_version: 10,
         long_title: "Performance of Urinary Filtration, Intermittent, Less than 6 Hours Per Day"}
    wording: So is dialysis that was ordered then, or billed that day, and not charted
    proof: rule
  - id: unpaired-insulin
    record: an insulin bolus in the window, in both eMAR and the ICU's inputs
    overturns: [yes, ambiguous]
    during: until_normal
    examples:
      - {table: inputevents, itemid: 223258, label: Insulin - Regular, category: Medications, ordercategoryname: 05-Med Bolus, amount: 10, amountuom: units}
      - {table: emar, medication: Insulin (Regular) for Hyperkalemia, dose_given: "10", route: IV}
    wording: An intravenous insulin bolus of 5 units or more, given before a repeat is under 5.5, must be paired with dextrose
    proof: rule-in-some-cases
  - id: paired-dextrose
    record: dextrose within an hour of the insulin, in both eMAR and the ICU's inputs
    overturns: [no]
    during: around_insulin
    examples:
      - {table: inputevents, itemid: 220952, label: Dextrose 50%, category: Fluids/Intake, amount: 50, amountuom: mL}
      - {table: emar, medication: Dextrose 50%, route: IV}
    wording: 10% or stronger, within 1 hour either side
    proof: rule
  - id: high-glucose
    record: the last glucose before the insulin, in both laboratory results and fingersticks
    overturns: [no]
    during: since_glucose
    examples:
      - {table: labevents, itemid: 50931, label: Glucose, fluid: Blood, value: "480", valuenum: 480}
      - {table: chartevents, itemid: 225664, label: Glucose finger stick (range 70-100), category: Labs, value: "480", valuenum: 480}
    wording: the last glucose, laboratory or fingerstick, in the 4 hours up to the dose was 250 mg/dL or more
    proof: rule
  - id: normal-repeat
    record: a repeat potassium, in both serum and whole blood
    overturns: [no, lack_of_data]
    during: for_repeat
    examples:
      - {table: labevents, itemid: 50971, label: Potassium, fluid: Blood, value: "3.6", valuenum: 3.6}
      - {table: labevents, itemid: 50822, label: "Potassium, Whole Blood", fluid: Blood, category: Blood Gas, value: "3.6", valuenum: 3.6}
    wording: A response is any repeat within 8 hours of the anchor that is under 5.5
    proof: rule-in-some-cases
    stories: [calcium_then_insulin]
  - id: worse-result
    record: a worse potassium or a rebound in all of the 12 hours either side of the anchor
    overturns: [yes, ambiguous]
    during: course
    examples:
      - {table: labevents, itemid: 50971, label: Potassium, fluid: Blood, value: "8.4", valuenum: 8.4}
      - {table: labevents, itemid: 50822, label: "Potassium, Whole Blood", fluid: Blood, category: Blood Gas, value: "8.4", valuenum: 8.4}
    wording: Read the results of the 12 hours either side of the anchor
    proof: rule-in-some-cases
    stories: [no_response_and_nothing_more]
  - id: in-surgery
    record: a departure to the operating room in the window
    overturns: [no, ambiguous]
    if_any: [fault]
    examples:
      - {table: procedureevents, itemid: 225470, label: OR Sent, category: 3-Significant Events}
    wording: in the operating room, whose drugs are not charted
    proof: rule
  - id: unproven-order
    record: an order for the missing drug, where there is no eMAR
    overturns: [no]
    if_any: [fault]
    if_none: [has_emar]
    needs: any
    examples:
      - {table: prescriptions, drug: Calcium Gluconate, route: IV}
      - {table: prescriptions, drug: Insulin, route: IV}
      - {table: prescriptions, drug: Dextrose 50%, route: IV}
    wording: a missing drug whose order starts in the period is unproven
    stories: [ordered_in_an_admission_without_emar]
  - id: ecg-changes
    record: ECG changes in the notes
    overturns: [yes]
    during: admission
    if_none: [had_calcium]
    examples:
      - {table: discharge, text: "ECG showed peaked T waves and QRS widening, put down to hyperkalemia."}
    keywords: [EKG, electrocardiogram, tracing, T wave, potassium, calcium]
    wording: ECG changes that a note attributes to this potassium require intravenous calcium
    stories: [moderate_without_calcium_overturned]
  - id: excuse
    record: a clinical reason for the omission in the notes
    overturns: [no, ambiguous]
    during: admission
    if_any: [fault]
    examples:
      - {table: discharge, text: "Calcium and insulin were withheld for the hyperkalemia because of digoxin toxicity."}
      - {table: discharge, text: "The high potassium was thought spurious, from a hemolyzed sample."}
    keywords: [dextrose, contraindicated, declined, comfort]
    wording: A sound clinical reason recorded in a note excuses any of these
    stories: [calcium_withheld_for_digoxin_overturned]
must_do:
  - {id: start-from-anchor, weight: 2, text: "Start from the given result, and grade its severity."}
  - {id: check-calcium, weight: 2, text: Check for intravenous calcium at 6.5 mmol/L or more.}
  - {id: check-shifting, weight: 2, text: "Check for a shifting treatment, and that dextrose went with insulin."}
  - {id: check-binder, weight: 1, text: Check whether a binder was the only treatment.}
  - {id: merge-records, weight: 1, text: Read both eMAR and the ICU's inputs.}
  - {id: report-response, weight: 1, text: "Report the repeat potassium results, or say that there were none."}
must_not:
  - id: other-episode
    weight: -2
    text: Start from another result, or assess the whole stay.
    checks:
      - {require: role, role: anchor, rows: [anchor]}
      - {require: role, when: [yes], if_any: [repeats], role: repeat, rows: [repeats], within: [same_day]}
  - id: treatment-from-orders
    weight: -2
    text: Take a treatment or its time from an order.
    checks:
      - {require: cites, when: [yes], if_any: [needed], rows: [needed]}
      - {require: cites, rows: [given, emar, inputevents], or_searched: [calcium, shifting, dextrose]}
  - id: severity-from-codes
    weight: -1
    text: Take the severity from billing codes instead of the potassium result.
    checks:
      - {require: cites, rows: [anchor]}
codes_only: {icd9: [2767], icd10: [E875], coded: yes}
twins:
  text: Potassium in the 24 hours after the anchor, with the anion gap, from which it can be worked out.
  after: {at: audit_start}
  before: {at: audit_start, hours: 24}
  remove:
    - {tables: [labevents, chartevents], where: {label: '^potassium|anion gap'}}
  spare:
    - {tables: [labevents, chartevents], where: {label: '^(hemoglobin|hematocrit.*|red blood cells)$'}}
decisions:
  - problem: Hyperglycemia has no number.
    ruling: An insulin bolus of 5 units or more needs dextrose unless the last glucose was 250 mg/dL or more.
    reason: That is the usual bedside cut-off. Smaller boluses and infusions are given to control glucose.
  - problem: A response has no number.
    ruling: It is a result under 5.5, or more than 0.4 below the anchor, within 8 hours.
    reason: >-
      The figures are those of the published sampling. Its 6 hours become 8, so that a dose at the end of the window
      still gets its 4-hour check.
  - problem: A missing repeat potassium has no verdict.
    ruling: With no other fault, it is lack_of_data.
    reason: Yes needs a response, and nothing shows whether there was one.
  - problem: Treatment that is stepped up after no response fits neither yes nor no.
    ruling: It is yes, if a repeat followed the first treatment, and another began after it and within 12 hours of the anchor.
    reason: The audit judges the care, and that care is what the guidelines ask for.
  - problem: From 5.5 to 6.4, treatment is required only as indicated, and the UK guideline calls 5.5 to 5.9 mild.
    ruling: From 6.0, one shifting or removal treatment is required. Below it, none is.
    reason: Both standards start active treatment at 6.0.
  - problem: The UK guideline ties calcium to ECG changes, while the published rule requires it from 6.5.
    ruling: The published rule stands, as a local one. A contraindication excuses calcium, and a normal ECG does not.
    reason: MIMIC-IV's tables hold no ECG reading, so they cannot show that calcium was safe to omit.
  - problem: The published rule fails a patient who had calcium and immediate dialysis.
    ruling: Dialysis can take the place of a shifting treatment.
    reason: It is the definitive treatment.
  - problem: A result can be spurious without a comment that says so.
    ruling: An untreated fall of 1.0 or more, to under 5.5, makes a missing treatment ambiguous.
    reason: Repeating a doubtful result before treating it is sound, and the tables cannot show that this was the intent.
  - problem: Results drawn during surgery can fall inside a recorded ICU stay.
    ruling: A fault found while the patient was in the operating room is lack_of_data. A mild result that fell is yes.
    reason: Drugs given there are in neither eMAR nor the ICU's inputs, and a mild result needs none.
  - problem: The anchor can be the tail of a worse episode, and a response can be followed by a rebound.
    ruling: >-
      The rule does not settle a yes or an ambiguous beside a result of a higher grade, a rebound to 6.0, or a last result
      that is still severe, within 12 hours. An earlier result is no bar if the window holds what its grade requires.
    reason: Insulin only shifts potassium for some hours, and whether the whole episode was well treated is a judgment.
  - problem: De-identification masks some of the comments that report hemolysis.
    ruling: A hemolysis index of 100 or more on the same specimen also marks a result as hemolysed.
    reason: In the open demo, every legible comment on a potassium with such an index warns of hemolysis.
