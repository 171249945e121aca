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
