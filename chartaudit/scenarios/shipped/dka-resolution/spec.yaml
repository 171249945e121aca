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
spans:
  outset: From 24 hours before ICU admission to 4 hours after it.
  insulin_alone: The insulin infusion inside the window, up to the start of any dextrose that followed.
  dextrose_due: The 2 hours in which dextrose was missed.
  overlap_due: From ICU admission to 1 hour before an infusion ended with no overlap.
facts:
  confirmed: Ketoacidosis is confirmed.
  no_acidosis: No result at the outset shows acidosis.
  only_acidosis: One shows acidosis, but none shows a raised gap or ketones.
  draws_decide: It is confirmed, no breach is seen, and no draw in the window passes.
  breach_decides: There was a breach, and ketoacidosis is not shown to have persisted.
  one_breach_decides: The same, with only one kind of breach.
  may_be_obscured: It persisted at a glucose under 200, and no breach is seen.
overturners:
  - id: diagnosis
    record: the results that confirm ketoacidosis
    confirms: [yes, no, lack_of_data, ambiguous]
    during: outset
    examples:
      - {table: labevents, itemid: 50882, label: Bicarbonate, fluid: Blood, value: "4", valuenum: 4}
    wording: lack_of_data if ketoacidosis is not confirmed
  - id: acidosis
    record: a low bicarbonate or pH in all of the 28 hours that can confirm ketoacidosis
    overturns: [lack_of_data]
    during: outset
    if_any: [no_acidosis]
    examples:
      - {table: labevents, itemid: 50882, label: Bicarbonate, fluid: Blood, value: "4", valuenum: 4}
      - {table: labevents, itemid: 50820, label: pH, fluid: Blood, value: "6.8", valuenum: 6.8}
    wording: Ketoacidosis is confirmed by results from 24 hours before ICU admission to 4 hours after it
    proof: rule
  - id: ketosis
    record: a raised anion gap or blood ketones in all of the 28 hours that can confirm ketoacidosis
    overturns: [lack_of_data]
    during: outset
    if_any: [only_acidosis]
    examples:
      - {table: labevents, itemid: 50882, label: Bicarbonate, fluid: Blood, value: "4", valuenum: 4}
      - {table: labevents, itemid: 51567, label: Beta Hydroxybutyrate, fluid: Blood, value: "9.0", valuenum: 9.0}
    wording: an anion gap above 12 or a beta-hydroxybutyrate of 3 mmol/L or more
    stories: [ketones_cleared_while_glucose_stayed_high]
  - id: passing-draw
    record: a draw that meets either definition of resolution, in all of the 24 hours
    overturns: [no, lack_of_data, ambiguous]
    if_any: [draws_decide]
    examples:
      - {table: labevents, itemid: 50882, label: Bicarbonate, fluid: Blood, value: "30", valuenum: 30}
      - {table: labevents, itemid: 50931, label: Glucose, fluid: Blood, value: "90", valuenum: 90}
      - {table: labevents, itemid: 50820, label: pH, fluid: Blood, value: "7.44", valuenum: 7.44}
      - {table: labevents, itemid: 51567, label: Beta Hydroxybutyrate, fluid: Blood, value: "0.1", valuenum: 0.1}
    wording: It resolved if one draw in the window passes
    stories: [resolved_at_the_last_draw_with_the_gap_open, ketones_cleared_while_glucose_stayed_high]
  - id: infusion
    record: the insulin infusion in the ICU's inputs
    confirms: [yes, lack_of_data, ambiguous]
    if_any: [confirmed]
    examples:
      - {table: inputevents, itemid: 223258, label: Insulin - Regular, category: Medications, amount: 20, amountuom: units,
         rate: 6, ordercategoryname: 01-Drips}
    wording: if the ICU's inputs show no insulin infusion in the window
  - id: low-potassium
    record: a low potassium in all of the 24 hours
    overturns: [yes, lack_of_data, ambiguous]
    if_any: [confirmed]
    examples:
      - {table: labevents, itemid: 50971, label: Potassium, fluid: Blood, value: "2.2", valuenum: 2.2}
    wording: intravenous insulin is given more than 1 hour after a potassium under 3.5 mmol/L was reported
    proof: rule-in-some-cases
    stories: [insulin_ran_at_a_low_potassium]
  - id: low-glucose
    record: both laboratory and fingerstick glucose while insulin ran
    overturns: [yes, lack_of_data, ambiguous]
    during: insulin_alone
    if_any: [confirmed]
    examples:
      - {table: labevents, itemid: 50931, label: Glucose, fluid: Blood, value: "45", valuenum: 45}
      - {table: chartevents, itemid: 225664, label: Glucose finger stick (range 70-100), category: Labs, value: "45", valuenum: 45}
    wording: a glucose, laboratory or fingerstick, is under 200
    stories: [dextrose_ordered_and_hung_hours_later]
  - id: dextrose
    record: a dextrose fluid in the 2 hours when one was due
    overturns: [no]
    during: dextrose_due
    if_any: [one_breach_decides]
    needs: any
    examples:
      - {table: inputevents, itemid: 225823, label: D5 1/2NS, category: Fluids/Intake, amount: 1000, amountuom: ml,
         rate: 150, ordercategoryname: 02-Fluids (Crystalloids)}
      - {table: inputevents, itemid: 220950, label: Dextrose 10%, category: Fluids/Intake, amount: 1000, amountuom: ml,
         rate: 150, ordercategoryname: 02-Fluids (Crystalloids)}
    wording: no dextrose fluid runs
    stories: [resolved_overnight]
  - id: overlap
    record: subcutaneous insulin before the infusion ended, in both eMAR and the ICU's inputs
    overturns: [no]
    during: overlap_due
    if_any: [one_breach_decides]
    examples:
      - {table: emar, medication: Insulin Glargine, route: SC}
      - {table: inputevents, itemid: 223260, label: Insulin - Glargine, category: Medications, amount: 20, amountuom: units,
         ordercategoryname: 06-Insulin (Non IV)}
    wording: with no subcutaneous insulin given at least 1 hour earlier and still acting
    proof: rule
  - id: excuse
    record: a reason for the breach in the notes
    overturns: [no]
    confirms: [yes]
    during: admission
    if_any: [breach_decides]
    examples:
      - {table: discharge, text: "The insulin drip was stopped without glargine overlap, since the patient's pump was running."}
      - {table: discharge, text: Dextrose and potassium were held on purpose because of fluid overload.}
    keywords: [DKA, ketoacidosis, diabetes, infusion, gtt, basal, subcutaneous, bridge, transition, D5, hypokalemia, refused, declined]
    wording: A sound clinical reason recorded in a note excuses a breach
    stories: [back_on_the_patients_own_pump_overturned]
  - id: kidney-injury
    record: a rise in creatinine in the 24 hours
    overturns: [no]
    if_any: [may_be_obscured]
    examples:
      - {table: labevents, itemid: 50912, label: Creatinine, fluid: Blood, value: "9.0", valuenum: 9.0}
    wording: a last creatinine in the window at least 0.3 mg/dL above the first
    proof: rule
  - id: complication
    record: edema or thrombosis in the notes and the window's chest reports
    overturns: [no]
    if_any: [may_be_obscured]
    examples:
      - {table: discharge, text: "The first day was complicated by pulmonary edema, cerebral edema and thrombosis."}
      - {table: radiology, text: "EXAMINATION: CHEST (PORTABLE AP)\nIMPRESSION: New pulmonary edema."}
    keywords: [overload, DVT, embolism, clot, thrombus]
    wording: a note that reports pulmonary edema, cerebral edema or thrombosis in the window
    stories: [breathless_while_acidosis_persists_overturned]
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
    ruling: A sound reason recorded in a note excuses a breach. Nothing excuses a failure to resolve.
    reason: Every other scenario accepts a justified departure from a protocol.
  - problem: The cohort rests on a billing code, which the results can contradict.
    ruling: Without acidosis and a sign of ketoacids around ICU admission, the verdict is lack_of_data.
    reason: The question's premise is then unproven.
