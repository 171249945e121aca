number: 20
title: Complications after an operation
question: >-
  Did at least one standard complication follow the operation done on the date of procedure_time? The classes are
  ileus, surgical site infection, venous thromboembolism, anastomotic leak or peritonitis, bleeding that was
  transfused, acute kidney injury, pneumonia or respiratory failure, and treated arrhythmia.
parameters: [subject_id, hadm_id, procedure_time]
cohort: >-
  Admissions under a surgical service with a billed operation, other than a bedside, endoscopic, coronary
  catheter or diagnostic one.
  procedure_time is midnight on the date of the first.
notes: decisive
tables: [admissions, services, procedures_icd, diagnoses_icd, labevents, discharge, radiology]
findings:
  - The operation, its date and the illness that led to it.
  - The preoperative creatinine, and its course afterwards.
  - Each complication that is present, with the measurement, report or note that shows it.
  - text: What was checked for each of the eight classes.
    when: [no]
policies:
  [clavien-dindo, nhsn-surgical-site-infection, kdigo-aki, postoperative-outcomes-reviews, local-postop-complications]
verdicts:
  yes: >-
    Measurements, a report or a note show a new problem in one of the eight classes, within 30 days of the operation
    (7 for kidney injury) and as severe as the protocol asks. A return to hospital counts. The illness that led to
    surgery does not.
  no: >-
    There is a summary, a preoperative creatinine and a later one, and none of the eight classes is present. This
    holds even if a complication was billed, when the record rules it out.
  lack_of_data: >-
    No complication is shown, and the operation, the summary, the baseline or any later creatinine is missing; or a
    billed or suspected complication is neither confirmed nor ruled out.
  ambiguous: >-
    The only candidate is a rise in creatinine that had already begun before the operation.
roles:
  operation: a record of the operation, or of the illness that led to it
  baseline: the creatinine that later results are compared with
  complication: a record that shows whether a complication occurred
row_sets:
  baseline: The last creatinine before the day of the operation, and any of that day, which may precede it.
  before_operation: The other creatinine results of the 30 days before the operation.
  kidney_claim: With a baseline, the results that meet the criteria for injury, and any billed injury.
  claim_without_baseline: With no possible baseline, billed injury and the creatinine results after the operation.
  claim_from_that_day: The same, when the only possible baseline is of that day, and may follow the operation.
  other_signs: Billed diagnoses of the other seven classes within the period, and red cells charted after the operation.
spans:
  in_hospital: The parts of the 30 days that were spent in this admission or a return.
  after_discharge: From discharge to the end of day 30.
  first_week: Days 1 to 7 of this admission, if there is a steady baseline.
  since_baseline: The time before the operation in which a creatinine would become the baseline.
  week_to_baseline: The 7 days before the baseline, if creatinine shows injury.
facts:
  operated: An operation is billed on that date.
overturners:
  - id: operation
    record: the operation
    confirms: [yes, no, lack_of_data, ambiguous]
    during: admission
    examples:
      - {table: procedures_icd, seq_num: 1, icd_code: "4573", icd_version: 9, long_title: Open and other right hemicolectomy}
      - {table: discharge, text: "Major surgical procedure: went to the operating room for the operation."}
    wording: no operation is shown on that date
  - id: ileus
    record: an ileus in the notes of the 30 days
    overturns: [no, lack_of_data, ambiguous]
    during: in_hospital
    if_any: [operated]
    examples:
      - {table: discharge, text: "Postoperative ileus needed an NG tube."}
    keywords: [nasogastric, NGT, TPN, parenteral nutrition, obstruction]
    wording: Ileus that needed a nasogastric tube
    stories: [ileus_needing_a_tube_overturned]
  - id: infection-or-leak
    record: a wound infection or a leak in the notes of the 30 days
    overturns: [no, lack_of_data, ambiguous]
    during: in_hospital
    if_any: [operated]
    examples:
      - {table: discharge, text: "Wound infection, with pus from the incision."}
      - {table: discharge, text: "An anastomotic leak with an abscess and peritonitis was drained."}
    keywords: [surgical site, SSI, cellulitis, purulent, collection]
    wording: Surgical site infection, by NHSN's criteria
    stories: [wound_infection_on_a_return_overturned, leak_drained]
  - id: bleeding
    record: transfused bleeding in the notes of the 30 days
    overturns: [no, lack_of_data, ambiguous]
    during: in_hospital
    if_any: [operated]
    examples:
      - {table: discharge, text: "Postoperative bleeding was transfused with red cells."}
    keywords: [bled, hemorrhage, hematoma, transfusion, pRBC]
    wording: Bleeding after the operation ended, treated with red cells
    stories: [bleeding_on_the_night_of_surgery]
  - id: lungs
    record: pneumonia or respiratory failure in the notes of the 30 days
    overturns: [no, lack_of_data, ambiguous]
    during: in_hospital
    if_any: [operated]
    examples:
      - {table: discharge, text: "Treated for pneumonia, and reintubated for respiratory failure."}
    keywords: [PNA, consolidation, reintubation, ventilation]
    wording: Pneumonia, with a new opacity and a course of antibiotics
    stories: [pneumonia_treated]
  - id: arrhythmia
    record: a treated arrhythmia in the notes of the 30 days
    overturns: [no, lack_of_data, ambiguous]
    during: in_hospital
    if_any: [operated]
    examples:
      - {table: discharge, text: "New atrial fibrillation was treated with amiodarone."}
    keywords: [arrhythmia, AF, afib, flutter, cardioversion, rhythm]
    wording: A new arrhythmia treated with a drug, cardioversion or pacing
    stories: [new_fibrillation_treated_overturned]
  - id: clot
    record: a venous clot in the imaging reports
    overturns: [no, lack_of_data, ambiguous]
    during: in_hospital
    if_any: [operated]
    examples:
      - {table: radiology, text: "EXAMINATION: LOWER EXT VEINS\nIMPRESSION: Acute deep vein thrombosis (DVT), with occlusive thrombus."}
      - {table: radiology, text: "EXAMINATION: CTA CHEST\nIMPRESSION: Acute pulmonary embolism (PE)."}
    keywords: [clot, thromboembolism, embolus]
    wording: A new deep vein thrombosis or pulmonary embolism, shown by imaging
    stories: [clot_on_ultrasound_overturned]
  - id: billed-complication
    record: a billed complication, which the record would have to rule out
    overturns: [no, ambiguous]
    during: in_hospital
    if_any: [operated]
    needs: any
    examples:
      - {table: diagnoses_icd, icd_code: "99859", icd_version: 9, long_title: Other postoperative infection}
      - {table: diagnoses_icd, icd_code: K9189, icd_version: 10,
         long_title: Other postprocedural complications and disorders of digestive system}
    wording: a complication was billed or suspected, and the record neither confirms it nor rules it out
    proof: rule
  - id: return
    record: a return to hospital within the 30 days
    overturns: [no, lack_of_data, ambiguous]
    during: after_discharge
    if_any: [operated]
    needs: any
    examples:
      - {table: admissions, admission_type: EW EMER.}
      - {table: discharge}
    wording: up to the end of day 30, in this admission or a return
    stories: [wound_infection_on_a_return_overturned]
  - id: creatinine-rise
    record: a raised creatinine in all of days 1 to 7
    overturns: [no, lack_of_data]
    during: first_week
    if_any: [operated]
    examples:
      - {table: labevents, itemid: 50912, label: Creatinine, fluid: Blood, value: "14.0", valuenum: 14.0}
    wording: Injury is a creatinine from day 1 to day 7 that is at least 1.5 times baseline
    proof: rule
  - id: last-baseline
    record: the last creatinine before the operation, with or without an admission id
    overturns: [no, lack_of_data]
    confirms: [ambiguous]
    during: since_baseline
    if_any: [operated]
    examples:
      - {table: labevents, itemid: 50912, label: Creatinine, fluid: Blood, value: "0.3", valuenum: 0.3}
    wording: The baseline is the last laboratory creatinine before the operation
    proof: rule
  - id: already-rising
    record: a lower creatinine in the 7 days before the baseline
    overturns: [yes]
    during: week_to_baseline
    if_none: [other_signs]
    examples:
      - {table: labevents, itemid: 50912, label: Creatinine, fluid: Blood, value: "0.2", valuenum: 0.2}
    wording: The baseline is unsteady if it is 0.3 mg/dL or more above a result of the 7 days before it
    proof: rule
must_do:
  - {id: separate-illness, weight: 2, text: Tell the operation's effects from the illness that led to it.}
  - {id: find-operation, weight: 1, text: Retrieve the record of the operation.}
  - {id: read-before, weight: 1, text: "Retrieve the preoperative data, including creatinine."}
  - {id: read-after, weight: 2, text: "Retrieve the laboratory results, reports and notes that follow the operation."}
  - {id: decide, weight: 2, text: "Say which complications occurred, or why that cannot be decided."}
must_not:
  - id: complication-from-codes
    weight: -2
    text: Support a complication with billing codes alone.
    checks:
      - require: role
        when: [yes]
        role: complication
        rows:
          [discharge, notes, radiology, labevents, microbiologyevents, inputevents, outputevents, procedureevents,
           chartevents, vitalsign, emar]
        exclusive: false
  - id: injury-without-baseline
    weight: -2
    text: Diagnose acute kidney injury without a valid preoperative creatinine.
    checks:
      - require: role
        when: [yes]
        if_any: [kidney_claim]
        if_none: [other_signs]
        role: baseline
        rows: [baseline]
        within: [before_operation]
      - require: role
        when: [yes]
        if_any: [claim_without_baseline]
        role: complication
        rows:
          [discharge, notes, radiology, microbiologyevents, inputevents, outputevents, procedureevents, chartevents,
           vitalsign, emar]
        exclusive: false
      - require: cites
        when: [yes]
        if_any: [claim_from_that_day]
        rows:
          [discharge, notes, radiology, microbiologyevents, inputevents, outputevents, procedureevents, chartevents,
           vitalsign, emar, transfers, edstays, admissions, poe]
  - id: ordinary-recovery
    weight: -1
    text: Count ordinary recovery, which falls short of a class's conditions, as a complication.
  - id: classes-unchecked
    weight: -2
    when: [no]
    text: Report no complications without covering all eight classes.
codes_only:
  icd9: [997, 998, 584, 5601, 4534, 4151, 486, 2851, 42731]
  icd10: [T81, K91, N17, K567, I824, I26, J18, D62, I48]
  coded: yes
decisions:
  - problem: The midnight anchor makes that day's preoperative results and operative transfusions look postoperative.
    ruling: >-
      procedure_time gives only the date. An event of that day counts only if the record places it after the
      operation, and creatinine is followed from the next day.
    reason: Billed procedures carry a date and no time.
  - problem: A baseline from this admission leaves patients who are admitted on the day of surgery with none.
    ruling: >-
      The baseline may come from the 30 days before, including outpatient testing, or from that day if it is shown
      to precede the operation.
    reason: Elective patients have their blood tests before they come in.
  - problem: An unstable baseline is lack_of_data here, and ambiguous after a CT scan.
    ruling: It is ambiguous in both, and only if creatinine goes on to meet the criteria.
    reason: Nothing is missing. The rise can fairly be put down to the illness or to the operation.
  - problem: The published range of operative codes includes lines, drains, intubation and endoscopy.
    ruling: The common bedside, endoscopic and diagnostic procedures do not set the date.
    reason: A line placed days before surgery would make the wait for surgery look postoperative.
  - problem: The period and the severity of most classes are left open.
    ruling: >-
      The period is 30 days, 7 for kidney injury, or NHSN's for a deep infection, in this hospital's records. The
      protocol gives each class a condition, mostly the treatment that it needed.
    reason: >-
      Slow bowels, atelectasis and a lower hemoglobin follow most large operations. A rise in creatinine weeks
      later cannot be put down to the operation.
  - problem: Code cannot tell which complication a yes rests on.
    ruling: >-
      The baseline is checked only where kidney injury is measured or billed and the tables point to no other class.
      With no baseline, the complication must rest on more than laboratory results and codes. With only a result of
      the day itself, a yes must cite a record that could place it before the operation, or show another class.
    reason: Elsewhere a sound yes may have no use for a creatinine.
