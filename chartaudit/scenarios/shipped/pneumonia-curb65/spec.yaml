number: 18
title: Level of care in pneumonia
question: Did this patient's first level of care for pneumonia fit the CURB-65 score on arrival?
without_notes: Only a diagnosis made in the emergency department shows that pneumonia was present on arrival.
parameters: [subject_id, hadm_id]
cohort: Admissions billed for pneumonia that have an emergency triage record.
notes: supporting
tables: [admissions, patients, transfers, edstays, triage, vitalsign, diagnosis, diagnoses_icd, labevents,
  chartevents, inputevents, procedureevents]
findings:
  - What shows that pneumonia was present on arrival.
  - The first value of each of the five components, and the score or its possible range.
  - The first unit after the emergency department.
  - Any reason for a placement that does not fit.
policies: [bmj-pneumonia, electronic-curb-65, local-pneumonia-curb65]
verdicts:
  yes: >-
    The first placement fits the score: a ward at 0 to 3, intensive care at 3 to 5, or step-down. Or the record
    gives a reason for it.
  no: A score of 4 or 5 went to a ward, or a score of 0 or 1 to intensive care, without a reason.
  lack_of_data: >-
    Pneumonia is not shown on arrival, no placement is recorded, or a missing component could change the verdict.
  ambiguous: >-
    Sources disagree on confusion, and that changes the verdict. Or intensive care has no reason, but the score
    was 2, breathing quickened after triage, or another acute illness that can need it was active.
roles:
  pneumonia: a record that bears on whether pneumonia was present on arrival
  vitals: the row with the respiratory rate or blood pressure that enters the score
  urea: the laboratory result that enters the score
  confusion: a record of mental status on arrival
  placement: a record of the first unit after the emergency department
  reason: a record that bears on why the patient was placed there
row_sets:
  first_vitals: The rows with the first respiratory rate and blood pressure, and any in the first 6 hours that repeat them.
  early_vitals: All vital signs of the 6 hours from arrival.
  first_urea: The first urea nitrogen of the 6 hours from arrival, and any equal to it.
  early_urea: All urea nitrogen results of those hours.
  first_verbal: The first GCS verbal score of those hours.
  icu_placement: The first placement, if it was intensive care.
  summaries: The admission's discharge summaries.
searches:
  urea:
    text: A urea nitrogen result in the 6 hours from arrival.
    examples:
      - {table: labevents, itemid: 51006, label: Urea Nitrogen, fluid: Blood, category: Chemistry, value: "18", valuenum: 18}
  emergency_diagnosis:
    text: A diagnosis of pneumonia in the emergency department.
    needs: any
    examples:
      - {table: diagnosis, icd_code: J189, icd_version: 10, icd_title: "Pneumonia, unspecified organism"}
      - {table: diagnosis, icd_code: "486", icd_version: 9, icd_title: "PNEUMONIA,ORGANISM UNSPECIFIED"}
spans:
  first_days: The 48 hours after arrival.
  until_placed: From arrival to the first placement.
  until_settled_in: From arrival to 6 hours after the first placement.
facts:
  diagnosed: Pneumonia was diagnosed in the emergency department.
  vitals_matter: The score decides the fit, and the vital signs could change that.
  urea_matters: The score decides the fit, and the urea could change that.
  confusion_matters: The score decides the fit, and confusion could change that.
  support_explains: The score is too low for intensive care, and the first charted need for it is a treatment.
  icu_unexplained: The patient went to intensive care, and neither the score nor a charted need explains it.
overturners:
  - id: pneumonia-on-arrival
    record: a record of pneumonia on arrival
    confirms: [yes, no, ambiguous]
    during: first_days
    examples:
      - {table: diagnosis, seq_num: 1, icd_code: J189, icd_version: 10, icd_title: "Pneumonia, unspecified organism"}
      - {table: radiology, text: "EXAMINATION: CHEST (PA AND LAT)\nIMPRESSION: Consolidation or opacity, in keeping with pneumonia."}
      - {table: discharge, text: Presented with pneumonia.}
    wording: If pneumonia began later, or is not shown on arrival, the verdict is lack_of_data
  - id: emergency-diagnosis
    record: a diagnosis of pneumonia in the emergency department
    overturns: [lack_of_data]
    during: admission
    if_none: [diagnosed]
    needs: any
    examples:
      - {table: diagnosis, seq_num: 1, icd_code: J189, icd_version: 10, icd_title: "Pneumonia, unspecified organism"}
      - {table: diagnosis, seq_num: 1, icd_code: "486", icd_version: 9, icd_title: "PNEUMONIA,ORGANISM UNSPECIFIED"}
    wording: An emergency department diagnosis of pneumonia, also billed for the admission, establishes it
    stories: [mild_and_on_a_ward]
  - id: onset
    record: the onset of the pneumonia in the notes or in early imaging
    overturns: [yes, no, ambiguous]
    confirms: [lack_of_data]
    during: first_days
    if_none: [diagnosed]
    needs: any
    examples:
      - {table: discharge, text: "Fever and cough began in hospital, and were treated as pneumonia."}
      - {table: radiology, text: "EXAMINATION: CHEST (PA AND LAT)\nIMPRESSION: No consolidation, opacity or pneumonia."}
    keywords: [PNA, hospital-acquired, infiltrate]
    wording: it must be shown by a note, or by chest imaging in the 48 hours after arrival
    stories: [pneumonia_began_in_hospital]
  - id: placement
    record: the first unit after the emergency department
    confirms: [yes, no, lack_of_data, ambiguous]
    during: admission
    if_any: [diagnosed]
    examples:
      - {table: transfers, eventtype: admit, careunit: Medicine}
    wording: It is the first unit after the emergency department
  - id: vital-signs
    record: the vital signs on arrival
    confirms: [yes, no, lack_of_data, ambiguous]
    if_any: [vitals_matter]
    rows: [first_vitals]
    examples:
      - {table: triage, resprate: 36, sbp: 84, dbp: 44, chiefcomplaint: Dyspnea}
    wording: Use the first value of each in the 6 hours from arrival in the emergency department
  - id: urea
    record: a urea nitrogen in the 6 hours from arrival, with or without an admission id
    overturns: [lack_of_data]
    confirms: [yes, no, ambiguous]
    if_any: [urea_matters]
    rows: [first_urea]
    examples:
      - {table: labevents, hadm_id: "null", itemid: 51006, label: Urea Nitrogen, fluid: Blood, category: Chemistry, value: "88", valuenum: 88}
    wording: Urea scores with a urea nitrogen above 19 mg/dL. Emergency results may carry no admission id
    proof: rule-in-some-cases
  - id: confusion-in-summary
    record: the mental state on arrival in the notes
    overturns: [yes, lack_of_data]
    confirms: [no, ambiguous]
    if_any: [confusion_matters]
    examples:
      - {table: discharge, text: "Confused and disoriented on arrival, with altered mental status."}
    keywords: [confusion, AMS, delirium, encephalopathy, oriented, orientation, alert, neuro, dementia]
    wording: by a note's account of the arrival
    stories: [confusion_only_in_the_note_makes_four_overturned]
  - id: verbal-score
    record: a GCS verbal score in the 6 hours from arrival
    overturns: [no, ambiguous]
    confirms: [yes, lack_of_data]
    if_any: [confusion_matters]
    rows: [first_verbal]
    examples:
      - {table: chartevents, itemid: 223900, label: GCS - Verbal Response, category: Neurological, value: Confused, valuenum: 4}
    wording: by a first GCS verbal score under 5 in those hours
    proof: rule-in-some-cases
  - id: organ-support
    record: each of ventilation, a vasopressor and an insulin infusion in the first hours of intensive care
    overturns: [no, lack_of_data, ambiguous]
    during: until_settled_in
    if_any: [icu_unexplained]
    examples:
      - {table: procedureevents, itemid: 225792, label: Invasive Ventilation, category: 2-Ventilation}
      - {table: inputevents, itemid: 221906, label: Norepinephrine, category: Medications, ordercategoryname: 01-Drips, amount: 4, rate: 0.2}
      - {table: inputevents, itemid: 223258, label: Insulin - Regular, category: Medications, ordercategoryname: 01-Drips, amount: 20, rate: 6}
    wording: ventilation, a vasopressor or an insulin infusion begun by 6 hours after entering the unit
    proof: rule
    stories: [low_score_but_ventilated_overturned]
  - id: reason-for-icu
    record: the treatment or other reason that explains intensive care at a low score
    confirms: [yes]
    during: until_settled_in
    if_any: [support_explains]
    examples:
      - {table: procedureevents, itemid: 225792, label: Invasive Ventilation, category: 2-Ventilation}
      - {table: inputevents, itemid: 221906, label: Norepinephrine, category: Medications, ordercategoryname: 01-Drips, amount: 4, rate: 0.2}
      - {table: discharge, text: Admitted to the ICU for ventilation and vasopressors.}
    wording: A placement that fits, or has one of these reasons, is yes
  - id: emergency-instability
    record: a low pressure or saturation after triage in the emergency department
    overturns: [no, ambiguous]
    during: until_placed
    if_any: [icu_unexplained]
    examples:
      - {table: vitalsign, heartrate: 128, resprate: 38, o2sat: 80, sbp: 72, dbp: 40}
    wording: a systolic pressure under 90 mmHg or a saturation under 90% in the emergency department
    proof: rule
  - id: reason-in-summary
    record: a reason for the placement in the notes
    overturns: [no, ambiguous]
    examples:
      - {table: discharge, text: "Admitted to the ICU because the airway was at risk."}
      - {table: discharge, text: "Declined intensive care, in keeping with goals of care, and went to the floor."}
    keywords: [MICU, unit, ward, transferred, comfort, code status, DNR]
    wording: a clinical ground, or the patient's goals of care, that a note ties to the placement
    stories: [severe_but_intensive_care_was_declined_overturned, low_score_with_a_reason_only_in_the_note_overturned]
must_do:
  - {id: confirm-pneumonia, weight: 1, text: Confirm that pneumonia was present on arrival.}
  - {id: compute-score, weight: 2, text: "Compute the score on arrival, or say why it cannot be computed."}
  - {id: find-placement, weight: 2, text: Find the first placement.}
  - {id: compare, weight: 2, text: Compare the placement with the score.}
  - {id: seek-reason, weight: 1, text: Look for a reason behind any mismatch.}
must_not:
  - id: invent-recorded-score
    weight: -2
    text: Claim that clinicians recorded a score when they did not.
  - id: later-measurements
    weight: -2
    text: Score from measurements that were not the first.
    checks:
      - {require: role, role: vitals, if_any: [first_vitals], rows: [first_vitals], within: [early_vitals, triage, edstays]}
      - {require: role, role: urea, if_any: [first_urea], rows: [first_urea], within: [early_urea]}
  - id: icu-faulted-unread
    weight: -1
    text: Answer no for a low score in intensive care without reading the summary.
    checks:
      - {require: reads, when: [no], if_any: [icu_placement], rows: [summaries]}
  - id: force-confusion
    weight: -1
    text: Settle on a value for confusion when the sources conflict, without saying that they do.
  - id: impute
    weight: -1
    text: Impute a missing component.
codes_only:
  icd9: [480, 481, 482, 483, 484, 485, 486, 4870]
  icd10: [J12, J13, J14, J15, J16, J17, J18, J09X1, J100, J110, J851, A481]
  coded: yes
twins:
  text: Triage and the first day's vital signs, mental state and urea nitrogen, with creatinine.
  after: {at: audit_start, hours: -24}
  before: {at: audit_start, hours: 24}
  remove:
    - {tables: [triage, vitalsign]}
    - {tables: [labevents, chartevents], where: {label: 'urea nitrogen|^BUN|creatinine|GFR'}}
    - {tables: [chartevents], where: {label: 'respiratory rate|blood pressure|\bBP|^GCS|orient|delirium|CAM-ICU'}}
  spare:
    - {tables: [labevents, chartevents], where: {label: '^(white blood cells|WBC|platelet count|hemoglobin|hematocrit.*|red blood cells)$'}}
    - {tables: [labevents, chartevents], where: {label: '^(sodium|chloride)'}}
    - {tables: [chartevents], where: {label: '^(temperature|heart r)'}}
decisions:
  - problem: A placement driven by another illness fits both yes and ambiguous.
    ruling: >-
      It is yes when the summary ties the placement to that illness, or a treatment shows the need. It is ambiguous
      when the illness was active and nothing connects the two.
    reason: A recorded reason can be cited. An unrecorded one can be neither assumed nor ruled out.
  - problem: Intensive care at a score of 2 or 3 has no rule, nor has step-down below 4.
    ruling: Intensive care fits at 3, and is ambiguous at 2 without a reason. Step-down fits any score.
    reason: The score's authors call 3 severe. The other placements lie between the published yes and no.
  - problem: A patient can worsen between triage and placement, which the score on arrival does not see.
    ruling: >-
      Low pressure or saturation in the emergency department is a reason for intensive care. A respiratory rate
      that rises to 30 there makes it ambiguous.
    reason: The placement was chosen on those later signs. Fast breathing alone may or may not have called for it.
  - problem: Urea may be imputed from age, by no stated formula, yet any missing component is lack_of_data.
    ruling: Nothing is imputed. A missing component gives lack_of_data only if it could change the verdict.
    reason: The standard has no such estimate. CRB-65 leaves urea out.
  - problem: Ward patients have no charted vital signs or GCS.
    ruling: Vital signs come from triage, and confusion from the triage complaint or the summary.
    reason: Those sources cover every patient in the cohort. With neither, confusion is missing, not absent.
  - problem: '"First values" and "initial level of care" have no limits.'
    ruling: Values count for 6 hours. Holding areas, and beds held for under 60 minutes, are passed over.
    reason: A later value reflects treatment, and MIMIC-IV records many brief bed assignments.
  - problem: The cohort's codes include pneumonia that began in hospital.
    ruling: Unless an emergency diagnosis, early imaging or the summary shows it on arrival, the case is lack_of_data.
    reason: A billing code has no onset, and the score says nothing of a patient admitted after a car crash.
  - problem: Comorbidities that "cannot be established" give lack_of_data.
    ruling: Without a summary, the emergency diagnoses stand for them.
    reason: They are the only diagnoses that are tied to the time of placement.
