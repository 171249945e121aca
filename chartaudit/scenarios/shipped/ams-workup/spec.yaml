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
    No needed test is known to be missing, but the record cannot tell whether one was done. Or no summary shows an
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
        rows: [labevents, microbiologyevents, chartevents, discharge]
        within: [radiology, procedureevents, procedures_icd, hcpcsevents]
      # With no scan and no open order, there is no order to take for one.
      - require: role
        when: [yes]
        if_any: [plain_scans, open_orders]
        role: head_ct
        rows: [radiology, discharge]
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
        rows: [other_reports, discharge]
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
