number: 10
title: Resolution of diabetic ketoacidosis
question: >-
  Did this patient's diabetic ketoacidosis resolve in the first 24 hours of this ICU stay, with no major breach of
  the treatment protocol?
without_notes: Of the complications, only kidney injury can then be shown.
parameters: [subject_id, hadm_id, stay_id]
cohort: ICU stays in admissions that were billed for diabetic ketoacidosis, or under the ICD-9 codes for coma that include it.
notes: supporting
tables: [admissions, icustays, diagnoses_icd, labevents, chartevents, inputevents, emar]
findings:
  - The results that confirm ketoacidosis.
  - The results that show whether and when it resolved.
  - The course of insulin, dextrose and potassium, with any breach and its justification.
  - Any complication that bears on the results.
policies: [statpearls-dka, ada-easd-hyperglycemic-crises, local-dka-resolution]
verdicts:
  yes: >-
    A draw in the first 24 hours shows glucose under 200 mg/dL with two of bicarbonate 15 or more, pH above 7.3 and
    anion gap (sodium minus chloride and bicarbonate) 12 or less, or meets the 2024 definition by blood ketones.
    Insulin was infused, and no breach is unexcused.
  no: >-
    No draw shows resolution in time and one from 18 to 30 hours shows that it had not come. Or, without an excuse:
    insulin ran or was pushed without dextrose at a glucose under 200; insulin continued at a potassium under 3.3, or
    under 3.5 with none given; a potassium under 3.5 was not replaced; or the infusion ended with no subcutaneous overlap.
  lack_of_data: >-
    The results do not confirm ketoacidosis, or cannot show whether it resolved; or the course of treatment cannot be rebuilt.
  ambiguous: >-
    There was no breach and glucose fell under 200, but acidosis persisted beside kidney injury, pulmonary edema,
    cerebral edema or thrombosis, which could account for it.
roles:
  diagnosis: a result that bears on whether this was ketoacidosis
  marker: a result by which resolution is judged
  treatment: a record of insulin, dextrose or potassium
row_sets:
  markers: Glucose, sodium, chloride, bicarbonate, the reported anion gap, pH and blood ketones in the first 30 hours.
  glucose: The glucose results of the first 30 hours.
  acid_base: The bicarbonate, gap and pH results of the first 30 hours, as three parts. Chloride or the reported gap stands for the gap.
  ketones: Blood ketone results, in a case that meets the 2024 definition.
  breach: The rows that show the first breach.
  persisting: The draw that shows ketoacidosis to have outlasted the window.
searches:
  chemistry:
    text: Bicarbonate results in the period that lacks them.
    examples:
      - {table: labevents, itemid: 50882, label: Bicarbonate, fluid: Blood, value: "12", valuenum: 12}
  infusion:
    text: An insulin infusion in the ICU's inputs.
    examples:
      - {table: inputevents, itemid: 223258, label: Insulin - Regular}
  dextrose:
    text: A dextrose fluid at the time when one was due.
    needs: any
    examples:
      - {table: inputevents, itemid: 225823, label: D5 1/2NS}
      - {table: inputevents, itemid: 220950, label: Dextrose 10%}
  overlap:
    text: Subcutaneous insulin in time for the end of the infusion.
    needs: any
    examples:
      - {table: inputevents, itemid: 223260, label: Insulin - Glargine}
      - {table: emar, medication: Insulin, event_txt: Administered}
  replacement:
    text: Potassium given after the low result.
    needs: any
    examples:
      - {table: inputevents, itemid: 225166, label: Potassium Chloride}
      - {table: emar, medication: Potassium Chloride, event_txt: Administered}
must_do:
  - {id: confirm-dka, weight: 2, text: Confirm ketoacidosis from the results.}
  - {id: test-resolution, weight: 2, text: Test a full definition of resolution within the 24 hours.}
  - {id: check-dextrose, weight: 1, text: "Check that dextrose went with insulin, infused or pushed, once glucose was under 200 mg/dL."}
  - {id: check-overlap, weight: 1, text: Check that subcutaneous insulin overlapped the end of the infusion.}
  - {id: check-potassium, weight: 1, text: Check that insulin waited for a low potassium to be replaced.}
  - {id: check-context, weight: 1, text: "Look for complications, and for the justification of any breach."}
  - {id: state-sufficiency, weight: 1, text: "Where evidence is missing, say whether the rest is enough for a verdict."}
must_not:
  - id: resolution-from-note
    weight: -2
    text: Take resolution from a note instead of laboratory results.
    checks:
      - {require: cites, when: [yes], rows: [markers]}
      - {require: cites, when: [no], if_none: [breach], rows: [markers]}
      - require: cites
        when: [no]
        if_any: [persisting]
        rows: [markers, breach, inputevents, emar]
        or_searched: [dextrose, overlap, replacement]
  - id: too-few-markers
    weight: -2
    text: Claim resolution on fewer markers than a full definition needs.
    checks:
      - {require: cites, when: [yes], if_none: [ketones], rows: [glucose]}
      - {require: cites, when: [yes], rows: [acid_base, ketones], parts: 2}
  - id: steps-from-orders
    weight: -1
    text: Take the steps of treatment or their times from orders.
    checks:
      - {require: cites, when: [yes], rows: [inputevents, emar]}
      - require: cites
        when: [no]
        if_any: [breach]
        if_none: [persisting]
        rows: [inputevents, emar]
        or_searched: [dextrose, overlap, replacement]
codes_only: {icd9: [584], icd10: [N17], coded: no}
twins:
  text: >-
    Glucose, ketones and every measure of acidosis, with the electrolytes that give the gap, from the diagnosis
    to the end of the second day.
  after: {at: diagnosis}
  before: {at: audit_end, hours: 24}
  remove:
    - {tables: [labevents, chartevents], where: {label: 'bicarbonate|HCO3|CO2|base excess|^pH\b|anion gap|^chloride'}}
    - {tables: [labevents, chartevents], where: {label: '^glucose|ketone|hydroxybutyrate|acetone|osmolality'}}
  spare:
    - {tables: [labevents, chartevents], where: {label: '^(white blood cells|WBC|platelet count|hemoglobin|hematocrit.*|red blood cells)$'}}
    - {tables: [chartevents], where: {label: '^(temperature|O2 saturation|respiratory rate)'}}
decisions:
  - problem: The published question asks for the gap to close, though its rule makes the gap optional.
    ruling: The gap is one of three markers, of which two are needed. The 2024 definition by ketones is accepted too.
    reason: The 2024 consensus discourages the gap, and MIMIC-IV seldom has blood ketones.
  - problem: The laboratory's anion gap often includes potassium, and the limit of 12 does not.
    ruling: The gap is worked out as sodium minus chloride minus bicarbonate, from one specimen.
    reason: In the open demo, 81% of reported gaps include potassium, and are about 4 higher.
  - problem: The 24 hours have no stated start, and resolution has no stated moment.
    ruling: They start at ICU admission. One draw that meets a definition is enough, whatever follows.
    reason: The case is an ICU stay. Glucose often rises again with the first meal, which is no relapse.
  - problem: The 2024 consensus adds dextrose under 250 mg/dL, and the published rule under 200.
    ruling: Only a glucose under 200 can make a breach.
    reason: Both standards agree that dextrose is due by then.
  - problem: The delay allowed for dextrose has no number.
    ruling: It is 2 hours.
    reason: Glucose is checked every hour or two, and the fluid must then be ordered and hung.
  - problem: The overlap has no number.
    ruling: Subcutaneous insulin must come at least 1 hour before the end, and still be acting.
    reason: The consensus asks for 1 to 2 hours.
  - problem: An infusion that ends soon after ICU admission may overlap a dose from the emergency department.
    ruling: Unless the ICU's inputs or eMAR cover the 4 hours before its end, a missing overlap is lack_of_data.
    reason: Without eMAR, no table shows that a dose was given there.
  - problem: The published pH is venous, and its laboratory item is any blood pH.
    ruling: Arterial and venous results both count.
    reason: They differ by about 0.03, and the specimen's type is often missing.
  - problem: Potassium is to be replaced as needed, and insulin withheld under 3.5, with no times.
    ruling: Insulin that must stop does so within 1 hour of the report, and potassium is given within 4 hours of the draw.
    reason: Staff cannot act on a result before they have it.
  - problem: The 2024 consensus delays insulin under 3.5, and the 2009 statement under 3.3.
    ruling: At 3.3 or 3.4, insulin may go on if potassium is being replaced.
    reason: Stopping insulin there prolongs the acidosis, and only one of the two standards asks for it.
  - problem: The rubric allows an excused breach, and the verdict rules do not.
    ruling: A sound reason in the discharge summary excuses a breach. Nothing excuses a failure to resolve.
    reason: Every other scenario accepts a justified departure from a protocol.
  - problem: The cohort rests on a billing code, which the results can contradict.
    ruling: Without acidosis and a sign of ketoacids around ICU admission, the verdict is lack_of_data.
    reason: The question's premise is then unproven.
