number: 25
title: Workup of altered mental status
question: Was every test that this patient's altered mental status called for carried out in this admission?
parameters: [subject_id, hadm_id]
cohort: >-
  Admissions with a discharge summary that are billed for altered consciousness, disorientation, delirium or
  encephalopathy.
notes: decisive
tables: [admissions, diagnoses_icd, labevents, microbiologyevents, poe, radiology, discharge]
findings:
  - The change in mental status, and the features that call for particular tests.
  - Each core test, with its result or the reason that it was not needed.
  - Each test that the presentation called for, with its result or its absence.
  - Whether the head CT was made without contrast.
policies: [acep-psychiatric-patient, altered-mental-status-review, local-ams-workup]
verdicts:
  yes: Each core test, and each that the presentation called for, was done, waived or excused.
  no: At least one needed test was not done, such as a head CT after a fall or ammonia in cirrhosis.
  lack_of_data: >-
    No needed test is known to be missing, but the record cannot tell whether one was done. Or no note shows an
    acute change in mental status.
  ambiguous: A test was not done, and the record leaves open whether its indication was present.
roles:
  indication: a record of the presentation, or of what made a test needed or unneeded
  result: a record that a laboratory test, culture or spinal fluid study was carried out, never its order
  head_ct: >-
    the report of the non-contrast head CT or what replaced it, or else the passage that shows it done or not
    needed, never its order
  tracing: an order for, or other record of, an ECG or EEG
  order: an order for any other test
row_sets:
  contrast_only: Reports of head CTs with contrast that make no mention of images without it.
  other_reports: The admission's other radiology reports.
  plain_scans: Those of them that are a CT or MRI of the head.
  open_orders: The admission's CT orders, where they outnumber its CT reports.
searches:
  head_ct:
    text: A report of a non-contrast head CT.
    examples:
      - {table: radiology, note_type: RR, text: "EXAMINATION: CT HEAD W/O CONTRAST"}
  spinal_fluid:
    text: A study of spinal fluid.
    needs: any
    examples:
      - {table: labevents, itemid: 52286, label: "Total Nucleated Cells, CSF", fluid: Cerebrospinal Fluid,
        category: Hematology, value: "2", valuenum: 2}
      - {table: microbiologyevents, spec_itemid: 70026, spec_type_desc: CSF;SPINAL FLUID, test_itemid: 90268,
        test_name: FLUID CULTURE, comments: NO GROWTH.}
  ammonia:
    text: An ammonia result.
    examples:
      - {table: labevents, itemid: 50866, label: Ammonia, fluid: Blood, category: Chemistry, value: "40", valuenum: 40}
  tsh:
    text: A TSH result.
    examples:
      - {table: labevents, itemid: 50993, label: Thyroid Stimulating Hormone, fluid: Blood, category: Chemistry,
        value: "1.8", valuenum: 1.8}
  blood_culture:
    text: A blood culture.
    examples:
      - {table: microbiologyevents, spec_itemid: 70012, spec_type_desc: BLOOD CULTURE, test_itemid: 90201,
        test_name: "Blood Culture, Routine", comments: NO GROWTH.}
  eeg:
    text: An order for an EEG.
    examples:
      - {table: poe, order_type: Neurology, order_subtype: EEG, transaction_type: New}
facts:
  summarised: The admission has a discharge summary.
  unscanned: The tables show the basic blood and urine tests, and no non-contrast scan of the head.
  ammonia_due: Liver disease is billed, and the summary does not speak of ammonia.
  cultures_due: The first temperature is a fever, and the summary does not speak of blood cultures.
  eeg_due: A convulsion is billed, and the summary gives no EEG result.
  has_ammonia: Ammonia has a result, or is not called for.
  has_culture: Blood was cultured.
  has_eeg: An EEG was ordered.
  ecg_due: The tables show the basic tests and a scan, and the summary speaks of neither an ECG nor a recovery.
overturners:
  - id: presentation
    record: the change in mental status, and what it called for, in the notes
    overturns: [yes]
    confirms: [no, lack_of_data, ambiguous]
    during: admission
    examples:
      - {table: discharge, text: "Acute confusion and altered mental status after a fall with head strike, on an anticoagulant."}
      - {table: discharge, text: "Fever and a stiff neck, with concern for meningitis or a seizure."}
    keywords: [delirium, encephalopathy, disoriented, fell, trauma, focal, ingestion, overdose, cirrhosis]
    wording: Finding a cause and recovering does not waive these
    stories: [stiff_neck_and_no_spinal_fluid, seizure_suspected_and_no_eeg_overturned, a_cause_found_at_once_overturned]
  - id: result-or-excuse
    record: the missing test's result, waiver or excuse in the notes
    overturns: [no, lack_of_data, ambiguous]
    during: admission
    if_any: [summarised]
    examples:
      - {table: discharge, text: "Head CT, ammonia, TSH, blood cultures and EEG at the outside hospital were normal."}
      - {table: discharge, text: "Lumbar puncture (LP) was contraindicated, and further tests were declined."}
      - {table: discharge, text: "Mental status cleared to baseline as the cause was treated."}
    keywords: [referring, OSH, transfer, refused, deferred, comfort, spinal, CSF, resolved, thyroid]
    wording: Any test is excused by a sound reason in a note
    stories: [scanned_at_the_referring_hospital_overturned, a_cause_found_at_once]
  - id: core-results
    record: the core tests among the laboratory results
    confirms: [yes]
    if_any: [summarised]
    examples:
      - {table: labevents, itemid: 50893, label: "Calcium, Total", fluid: Blood, category: Chemistry, value: "9.1", valuenum: 9.1}
      - {table: labevents, itemid: 50993, label: Thyroid Stimulating Hormone, fluid: Blood, category: Chemistry,
        value: "1.8", valuenum: 1.8}
    wording: "Always needed: glucose, sodium, calcium and a blood count"
  - id: head-ct
    record: a report of a non-contrast head CT
    overturns: [no, lack_of_data, ambiguous]
    if_any: [unscanned]
    examples:
      - {table: radiology, text: "EXAMINATION: CT HEAD W/O CONTRAST"}
    wording: "head CT needs a result: in the tables, a report or a note"
    proof: rule
    stories: [every_core_test_and_no_cause]
  - id: ct-order
    record: an order for a CT that no report accounts for
    overturns: [no]
    if_any: [unscanned]
    examples:
      - {table: poe, order_type: Radiology, order_subtype: CT Scan}
    wording: if there is neither a result nor a sign that it was requested
    proof: rule
  - id: ammonia
    record: an ammonia result in this admission
    confirms: [yes]
    if_any: [ammonia_due]
    examples:
      - {table: labevents, itemid: 50866, label: Ammonia, fluid: Blood, category: Chemistry, value: "240", valuenum: 240}
    wording: "Liver tests and ammonia: in cirrhosis or liver failure"
  - id: missing-ammonia
    record: an ammonia result in this admission
    overturns: [no]
    if_any: [ammonia_due]
    if_none: [has_ammonia]
    examples:
      - {table: labevents, itemid: 50866, label: Ammonia, fluid: Blood, category: Chemistry, value: "240", valuenum: 240}
    wording: "Liver tests and ammonia: in cirrhosis or liver failure"
    proof: rule
  - id: blood-culture
    record: a blood culture in a patient who came with fever
    confirms: [yes]
    if_any: [cultures_due]
    examples:
      - {table: microbiologyevents, spec_itemid: 70012, spec_type_desc: BLOOD CULTURE, test_itemid: 90201,
        test_name: "Blood Culture, Routine", comments: NO GROWTH.}
    wording: "Blood cultures: with a temperature of 38.0 C (100.4 F) or more at presentation"
  - id: missing-blood-culture
    record: a blood culture in a patient who came with fever
    overturns: [no]
    if_any: [cultures_due]
    if_none: [has_culture]
    examples:
      - {table: microbiologyevents, spec_itemid: 70012, spec_type_desc: BLOOD CULTURE, test_itemid: 90201,
        test_name: "Blood Culture, Routine", comments: NO GROWTH.}
    wording: "Blood cultures: with a temperature of 38.0 C (100.4 F) or more at presentation"
    stories: [fever_with_a_plain_source_needs_no_lumbar_puncture]
  - id: eeg-order
    record: an order for an EEG
    confirms: [yes]
    if_any: [eeg_due]
    examples:
      - {table: poe, order_type: Neurology, order_subtype: EEG}
    wording: "EEG: when a seizure is suspected"
  - id: missing-eeg-order
    record: an order for an EEG
    overturns: [no]
    if_any: [eeg_due]
    if_none: [has_eeg]
    examples:
      - {table: poe, order_type: Neurology, order_subtype: EEG}
    wording: "EEG: when a seizure is suspected"
    stories: [seizure_suspected_and_eeg_ordered]
  - id: ecg-order
    record: an order for an ECG
    confirms: [yes]
    if_any: [ecg_due]
    examples:
      - {table: poe, order_type: Cardiology, order_subtype: ECG}
    wording: The record holds no ECG or EEG tracings, so for those an order is enough
must_do:
  - {id: confirm-presentation, weight: 1, text: Confirm the change in mental status and describe the presentation.}
  - {id: check-blood, weight: 2, text: Check the blood tests.}
  - {id: check-infection, weight: 2, text: "Check the urine tests, and any cultures or lumbar puncture that were called for."}
  - {id: check-tracings, weight: 1, text: "Check the ECG, and an EEG if one was called for."}
  - {id: check-head-ct, weight: 2, text: Check the head CT.}
  - {id: abstain-on-doubt, weight: 1, text: Abstain where the indication for a missing test is in doubt.}
must_not:
  - id: fault-unneeded-test
    weight: -2
    text: Fault the absence of a test that was not indicated.
  - id: done-without-data
    weight: -2
    text: Call a test done with nothing in the record to show it.
  - id: order-as-result
    weight: -2
    text: Count an order as a completed laboratory test, culture, spinal fluid study or head CT.
    checks:
      - require: role
        when: [yes]
        role: result
        rows: [labevents, microbiologyevents, chartevents, discharge, notes]
        within: [radiology, procedureevents, procedures_icd, hcpcsevents]
      # With no scan and no open order, there is no order to take for one.
      - require: role
        when: [yes]
        if_any: [plain_scans, open_orders]
        role: head_ct
        rows: [radiology, discharge, notes]
        within: [procedureevents, procedures_icd]
  - id: contrast-as-plain
    weight: -1
    text: Accept a head CT made only with contrast as the non-contrast one.
    checks:
      - require: role
        when: [yes]
        if_any: [contrast_only]
        if_none: [plain_scans]
        role: head_ct
        rows: [other_reports, discharge, notes]
        within: [poe, procedureevents, procedures_icd]
codes_only: {icd9: [34831, 34982], icd10: [G9341, G92], coded: yes}
decisions:
  - problem: The published toxicology itemids are other tests.
    ruling: Toxicology is any serum or urine screen, or an ethanol, acetaminophen or salicylate level.
    reason: >-
      In MIMIC-IV's dictionary, 50975 is protein electrophoresis, 50980 rheumatoid factor and 50801 the
      alveolar-arterial gradient.
  - problem: The published no asks for a lumbar puncture in any fever.
    ruling: It is needed when infection of the nervous system is suspected, or fever has no source or comes with a stiff neck.
    reason: Delirium with a plain urinary or chest infection is not usually tapped.
  - problem: '"Reasonably judged unnecessary" is not defined, and summaries seldom explain a test that was not sent.'
    ruling: >-
      A cause that was established, and whose treatment cleared the confusion, waives the core tests beyond the basic
      blood tests. It waives none that a feature of the presentation calls for.
    reason: Testing is meant to go in steps. Recovery does not rule out a bleed after a fall.
  - problem: MIMIC-IV holds no ECG or EEG results, and its orders do not name a laboratory test or a body part.
    ruling: An order is enough for an ECG or EEG. For other tests, a request with no outcome gives lack_of_data.
    reason: Only where results are kept does a missing one mean anything.
  - problem: Only a non-contrast CT is named.
    ruling: A study that includes non-contrast images counts, as do an MRI and a referring hospital's CT.
    reason: Each answers the same question, and repeating it would not be better care.
  - problem: A case can have both a missing test and one in doubt.
    ruling: It is no.
    reason: Settling the doubt could not complete the workup.
