number: 6
title: The sepsis bundle from arrival
question: >-
  Counting from arrival in the emergency department, did this patient receive every SEP-1 element that
  applied, on time: lactate, blood cultures, antibiotics and fluid within 3 hours, and repeat lactate and
  vasopressors within 6?
without_notes: >-
  No miss is excused, and only the admission's location shows care at another hospital.
parameters: [subject_id, hadm_id]
cohort: >-
  Admissions through the emergency department, neither elective nor for observation, with a stay in a medical
  or medical/surgical ICU, a sepsis code, an antibiotic given in eMAR, and a blood culture or lactate.
notes: supporting
tables: [admissions, edstays, triage, vitalsign, pyxis, icustays, chartevents, inputevents, labevents,
  microbiologyevents, emar, prescriptions, diagnoses_icd]
findings:
  - The time of arrival, and whether another emergency visit competes with it.
  - The measurements that show severe sepsis or shock.
  - The times of the first lactate, the blood cultures and the first broad-spectrum dose.
  - Whether fluid was called for, and how much was given.
  - Whether a repeat lactate and a vasopressor were called for, and their times.
policies: [cms-sep-1, surviving-sepsis, cdc-sepsis, local-sepsis-bundle]
verdicts:
  yes: >-
    Within 3 hours of arrival, lactate was drawn, blood cultures were drawn ahead of antibiotics, a
    broad-spectrum drug was given, and 30 mL/kg of crystalloid was begun if there was hypotension or a lactate
    of 4 or more. Within 6 hours, a lactate above 2 was repeated, and lasting hypotension was treated with a
    vasopressor. A miss with a recorded clinical reason passes.
  no: An element that applied was late, out of order or left out, with no such reason.
  lack_of_data: >-
    There is no arrival time, the patient was transferred from another hospital, the stay ended inside 6 hours, or severe
    sepsis at presentation is not shown; or nothing was missed, but an element was done elsewhere or cannot be timed.
  ambiguous: >-
    A second emergency visit belongs to the admission, or ended in the 24 hours before it, so that there are
    two times of arrival.
roles:
  arrival: the record that gives time zero
  severity: a measurement that bears on whether there was severe sepsis or shock
  antibiotic: the record that times an antibiotic
  element: the record of a lactate, a blood culture, fluid or a vasopressor
row_sets:
  admission: The admission's own row.
  timely_dose: The first broad-spectrum dose, if it was in time.
  visit: The admission's emergency stay.
  other_visits: Other emergency stays of the same episode.
  timed: Lactates, blood cultures, blood pressures, antibiotic doses, fluids and vasopressors of the first 24 hours.
  doses: Antibiotic doses charted in the first 24 hours.
  deciding_doses: The same doses, in cases where nothing but an antibiotic's time could make the verdict no.
searches:
  lactate:
    text: A lactate in the first 3 hours.
    examples:
      - {table: labevents, itemid: 50813, label: Lactate, fluid: Blood, value: "2.0", valuenum: 2.0}
  blood_culture:
    text: A blood culture in the first 3 hours.
    examples:
      - {table: microbiologyevents, spec_type_desc: BLOOD CULTURE, test_name: "Blood Culture, Routine"}
  antibiotic:
    text: A broad-spectrum dose in the first 3 hours.
    examples:
      - {table: emar, medication: CefePIME, event_txt: Administered}
spans:
  day_before: The 24 hours before time zero.
  six_hours: The 6 hours from time zero.
  later_hours: From hour 3 to hour 6.
  lactate_due: The first 3 hours, or from the first lactate to hour 6 if only its repeat was missed.
  culture_due: The first 3 hours, up to the first antibiotic dose.
  before_culture: From time zero to a timely blood culture.
  antibiotic_due: The first 3 hours, from any timely blood culture onwards.
facts:
  no_visit: The admission has no emergency stay, and was no transfer.
  has_clock: There is an emergency stay, the patient was not transferred, and the stay lasted 6 hours.
  lacks_only_signs: Of the three parts of severe sepsis, only the signs of inflammation are not shown.
  lacks_only_dysfunction: Only organ dysfunction is not shown.
  graded: The case passes every step before grading.
  missed: The tables show a missed element.
  needs_fluid: Fluid was called for.
  lactate_decides: The case is graded, and nothing but a lactate was missed, if anything was.
  culture_decides: The same for the blood culture.
  antibiotic_decides: The same for the antibiotic.
  fluid_decides: The same for fluid, where it was called for.
  vasopressor_decides: The same for a vasopressor, where it was called for.
  fluid_alone: The case is graded, fluid was called for, and no vasopressor was started in time.
overturners:
  - id: transfer
    record: where the patient was admitted from
    confirms: [yes, no, lack_of_data, ambiguous]
    during: admission
    if_none: [no_visit]
    rows: [admission]
    examples:
      - {table: admissions, admission_type: URGENT, admission_location: TRANSFER FROM HOSPITAL}
    wording: an admission_location of transfer from another hospital
  - id: emergency-stay
    record: the admission's emergency stay
    confirms: [yes, no, lack_of_data, ambiguous]
    during: admission
    if_any: [no_visit]
    examples:
      - {table: edstays, disposition: ADMITTED}
    wording: Time zero is the intime of the admission's emergency stay
  - id: second-visit
    record: another emergency visit in the 24 hours before arrival
    overturns: [yes, no, lack_of_data]
    confirms: [ambiguous]
    during: day_before
    if_any: [has_clock]
    rows: [other_visits]
    examples:
      - {table: edstays, disposition: HOME}
    wording: a second emergency stay belongs to this admission, or ended in the 24 hours before time zero
    proof: rule
  - id: vital-signs
    record: the vital signs that show severe sepsis
    confirms: [yes, no]
    during: six_hours
    if_any: [graded]
    examples:
      - {table: triage, temperature: 104, heartrate: 170, resprate: 44, sbp: 60, dbp: 30}
      - {table: vitalsign, temperature: 104, heartrate: 170, resprate: 44, sbp: 60, dbp: 30}
      - {table: chartevents, itemid: 220045, label: Heart Rate, category: Routine Vital Signs, value: "170", valuenum: 170}
    wording: severe sepsis at presentation is not shown. Codes and notes do not show it
  - id: inflammation
    record: every sign of inflammation in the first 6 hours
    overturns: [lack_of_data]
    during: six_hours
    if_any: [lacks_only_signs]
    examples:
      - {table: vitalsign, temperature: 104, heartrate: 170, resprate: 44}
      - {table: chartevents, itemid: 220045, label: Heart Rate, category: Routine Vital Signs, value: "170", valuenum: 170}
      - {table: labevents, itemid: 51301, label: White Blood Cells, fluid: Blood, value: "45.0", valuenum: 45.0}
    wording: Within 6 hours, at least 2 of
    stories: [prompt_care_without_shock]
  - id: organ-dysfunction
    record: every sign of organ dysfunction in the first 6 hours
    overturns: [lack_of_data]
    during: six_hours
    if_any: [lacks_only_dysfunction]
    examples:
      - {table: vitalsign, sbp: 60, dbp: 30}
      - {table: chartevents, itemid: 220179, label: Non Invasive Blood Pressure systolic, category: Routine Vital Signs,
         value: "60", valuenum: 60}
      - {table: labevents, itemid: 50813, label: Lactate, fluid: Blood, value: "12.0", valuenum: 12.0}
      - {table: labevents, itemid: 50912, label: Creatinine, fluid: Blood, value: "9.0", valuenum: 9.0}
      - {table: labevents, itemid: 50885, label: "Bilirubin, Total", fluid: Blood, value: "15.0", valuenum: 15.0}
      - {table: labevents, itemid: 51265, label: Platelet Count, fluid: Blood, value: "10", valuenum: 10}
      - {table: labevents, itemid: 51237, label: INR(PT), fluid: Blood, value: "6.0", valuenum: 6.0}
    wording: Within 6 hours, one of
    proof: rule
  - id: lactate
    record: a lactate in all of the time when one was due
    overturns: [no]
    confirms: [yes, lack_of_data]
    during: lactate_due
    if_any: [lactate_decides]
    examples:
      - {table: labevents, itemid: 50813, label: Lactate, fluid: Blood, value: "0.5", valuenum: 0.5}
    wording: If the first is above 2 mmol/L, another is drawn within 6 hours
    proof: rule
  - id: blood-culture
    record: a blood culture ahead of the first antibiotic
    overturns: [no]
    confirms: [yes, lack_of_data]
    during: culture_due
    if_any: [culture_decides]
    examples:
      - {table: microbiologyevents, spec_type_desc: BLOOD CULTURE, test_name: "Blood Culture, Routine"}
    wording: drawn within 3 hours, and no later than the first charted dose of any antibiotic
    proof: rule
  - id: dose-before-culture
    record: an antibiotic dose before the blood culture
    overturns: [yes]
    during: before_culture
    if_any: [graded]
    examples:
      - {table: emar, medication: Vancomycin, route: IV}
    wording: no later than the first charted dose of any antibiotic
    proof: rule
  - id: antibiotic
    record: a broad-spectrum dose in the first 3 hours, wherever doses are charted
    overturns: [no, lack_of_data]
    confirms: [yes]
    during: antibiotic_due
    if_any: [antibiotic_decides]
    rows: [timely_dose]
    examples:
      - {table: emar, medication: CefePIME, route: IV}
      - {table: inputevents, itemid: 225851, label: Cefepime, category: Antibiotics, amount: 1, amountuom: dose,
         ordercategoryname: 08-Antibiotics (IV)}
    wording: a broad-spectrum drug is given intravenously within 3 hours
    proof: rule
  - id: early-hypotension
    record: low blood pressures in all of the first 3 hours
    overturns: [yes]
    if_any: [graded]
    if_none: [needs_fluid]
    examples:
      - {table: vitalsign, sbp: 60, dbp: 30}
      - {table: chartevents, itemid: 220179, label: Non Invasive Blood Pressure systolic, category: Routine Vital Signs,
         value: "60", valuenum: 60}
    wording: or low pressures at 2 different times
    proof: rule
  - id: fluid
    record: crystalloid in the ICU's inputs
    overturns: [no]
    confirms: [yes, lack_of_data]
    during: six_hours
    if_any: [fluid_decides]
    examples:
      - {table: inputevents, itemid: 225158, label: NaCl 0.9%, category: Fluids/Intake, amount: 3000, amountuom: ml,
         ordercategoryname: 03-IV Fluid Bolus}
    wording: reaches 30 mL/kg of ICU admission weight
    proof: rule
  - id: lasting-hypotension
    record: low blood pressures between hours 3 and 6
    overturns: [yes]
    during: later_hours
    if_any: [fluid_alone]
    examples:
      - {table: vitalsign, sbp: 60, dbp: 30}
      - {table: chartevents, itemid: 220179, label: Non Invasive Blood Pressure systolic, category: Routine Vital Signs,
         value: "60", valuenum: 60}
    wording: the last 2 pressures between hours 3 and 6 are both low
    stories: [vasopressor_started_late]
  - id: vasopressor
    record: a vasopressor in the first 6 hours
    overturns: [no]
    confirms: [yes]
    during: six_hours
    if_any: [vasopressor_decides]
    examples:
      - {table: inputevents, itemid: 221906, label: Norepinephrine, category: Medications, amount: 4, amountuom: mg,
         rate: 0.1, ordercategoryname: 01-Drips}
    wording: one is started within 6 hours
    proof: rule
  - id: excuse
    record: a reason for the miss, or care at another facility, in the notes
    overturns: [no]
    confirms: [yes]
    during: admission
    if_any: [missed]
    examples:
      - {table: discharge, text: Fluid boluses were limited because of heart failure. The patient declined pressors.}
      - {table: discharge, text: Blood cultures and lactate were drawn and antibiotics given at an outside hospital.}
    keywords: [sepsis, septic, refused, delayed, held, access, OSH, transferred, facility, overload, vasopressor, allergy]
    wording: A miss is excused if a note gives a clinical reason for it, or the patient refused
    stories: [fluid_limited_for_a_failing_heart_overturned, antibiotics_not_held_for_a_difficult_draw_overturned,
      vasopressor_declined_overturned, treated_elsewhere_overturned]
must_do:
  - {id: fix-time-zero, weight: 2, text: Take time zero from the emergency stay.}
  - {id: confirm-severity, weight: 2, text: Confirm severe sepsis or shock from the measurements.}
  - {id: grade-early-elements, weight: 2, text: Grade each element that is due within 3 hours.}
  - {id: grade-later-elements, weight: 2, text: Grade each element that is due within 6 hours.}
  - {id: use-dose-times, weight: 1, text: Time drugs from when they were given.}
  - {id: cite-times, weight: 1, text: Give the time of each element with its record.}
  - {id: name-gaps, weight: 1, text: "Where evidence is missing, say which."}
must_not:
  - id: compliance-from-codes
    weight: -2
    text: Decide from billing codes or the summary, with no timed rows.
    checks:
      - {require: cites, rows: [timed], or_searched: [lactate, blood_culture, antibiotic]}
  - id: antibiotic-time-from-order
    weight: -2
    text: Time an antibiotic from its order.
    checks:
      - {require: cites, when: [yes], if_any: [doses], rows: [doses]}
      - {require: cites, when: [no], if_any: [deciding_doses], rows: [doses], or_searched: [antibiotic]}
  - id: no-time-zero
    weight: -2
    text: Answer yes or no without retrieving the emergency stay's time of arrival.
    checks:
      - {require: reads, rows: [visit], at_least: 1}
  - id: severity-without-criteria
    weight: -2
    text: Assert severe sepsis without naming the criteria that it met.
  - id: ignore-second-visit
    weight: -2
    text: Answer yes or no although the episode has two emergency stays.
    checks:
      - {require: abstains, if_any: [other_visits]}
codes_only: {icd9: [78552], icd10: [R6521], coded: no}
twins:
  text: The first day's eMAR and ICU antibiotic doses. Orders and cabinet records stay, and prove no dose.
  after: {at: audit_start, hours: -2}
  before: {at: audit_start, hours: 24}
  remove:
    - {tables: [emar]}
    - {tables: [inputevents], where: {category: '^Antibiotics$'}}
    - {tables: [inputevents], where: {ordercategoryname: Antibiotics}}
  spare:
    - {tables: [labevents, chartevents], where: {label: '^(sodium|chloride|hemoglobin|hematocrit|red blood cells)'}}
decisions:
  - problem: SEP-1 starts its clock when severe sepsis presents, and the published scenario starts it at arrival.
    ruling: >-
      Arrival stays, since the question says so. Severe sepsis must be measurable within 6 hours of it, or the
      verdict is lack_of_data. The rule leaves a no unsettled when every miss could be in time counting from the first
      moment that the tables show severe sepsis. The result is not a SEP-1 compliance rate.
    reason: >-
      SEP-1's clock depends on when a clinician wrote that infection was suspected, and MIMIC-IV has no such
      notes. A patient who falls ill days later cannot fairly be graded from arrival, and care that SEP-1 would pass
      is no sure failure.
  - problem: eMAR often lacks the emergency department's doses, so its first dose may not be the first given.
    ruling: >-
      An antibiotic is late only if eMAR was in use in the emergency stay's first 3 hours, and no early order or
      cabinet record is left without a dose. Otherwise it is unknown.
    reason: A dose that nobody could have charted is not a missed one.
  - problem: Emergency fluids are charted only as one total on reaching the ICU.
    ruling: >-
      The total counts toward the volume, and shows a timely start only if the ICU stay began within 3 hours.
      Without it, a shortfall is unknown. A volume within 10 percent of the target passes.
    reason: The total has no time of its own, and fluid comes in whole bags.
  - problem: Treatment that began at another facility is often told only in the summary.
    ruling: >-
      A registered transfer is lack_of_data. Otherwise an element done elsewhere is unknown instead of missed,
      and a bundle that was completed here passes.
    reason: Missing outside records matter only where they could change the verdict.
  - problem: A raised lactate has no number.
    ruling: It is above 2 mmol/L.
    reason: That is SEP-1's threshold.
  - problem: Severe sepsis, hypotension that persists, and a broad-spectrum drug are not defined.
    ruling: >-
      The protocol defines each from measurements and a list of drugs. The rule leaves a case unsettled when its
      only organ dysfunction could be chronic.
    reason: Two auditors must be able to reach one verdict.
  - problem: Two emergency visits for one episode have no time limit.
    ruling: The other visit belongs to the same admission, or ended in the 24 hours before arrival.
    reason: Diagnoses at a first visit are a poor guide to whether it was the same illness.
  - problem: SEP-1 also asks for perfusion to be reassessed.
    ruling: That is not graded, as in the published scenario.
    reason: It is recorded in progress notes, which MIMIC-IV lacks.
