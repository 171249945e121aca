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
