number: 23
title: Source, antibiotics and source control in sepsis
question: >-
  In this admission's severe sepsis or septic shock, did the team identify the source, start empiric
  antibiotics, adjust them to the findings, and control the source where that was needed?
parameters: [subject_id, hadm_id]
cohort: Admissions coded for severe sepsis or septic shock, with an antibiotic given in eMAR and a microbiology record.
notes: decisive
tables: [admissions, discharge, radiology, microbiologyevents, emar, prescriptions, poe, procedures_icd, diagnoses_icd]
findings:
  - The source, and the cultures or imaging that support it.
  - The empiric antibiotics, and the time of the first dose.
  - Each change of antibiotic, set against the time of the results.
  - What was done to control the source and when, or why nothing was.
policies: [surviving-sepsis, cdc-sepsis, idsa-resistant-gram-negatives, local-sepsis-source-abx]
verdicts:
  yes: >-
    Each of four steps was done, or left for a recorded clinical reason: the source was identified or properly
    sought; antibiotics began within 24 hours; they were adjusted within 48 hours of the susceptibility report;
    and a focus that needed a procedure had it by the end of the day after it was found.
  no: One of the four steps was missed or late, with no such reason.
  lack_of_data: >-
    There is no discharge summary; or no step was missed, but an order is the only sign of the first dose, of a
    change of drug, or of a procedure on the source.
  ambiguous: The record gives two or more sources, and the team never settled on one.
roles:
  source: a culture, report or passage that bears on where the infection came from
  antibiotic: a record of an antibiotic's start, change or continuation
  source_control: the record of a procedure on the source, or the summary's account of it or of why there was none
row_sets:
  work_up: The admission's microbiology results and radiology reports.
  control_orders: Orders for interventional radiology, an endoscopist or a surgeon.
  control_records: >-
    Procedures, specimens other than blood, urine and sputum, and reports other than those that merely find a
    focus to drain.
searches:
  blood_culture:
    text: A blood culture during the admission.
    examples:
      - {table: microbiologyevents, spec_type_desc: BLOOD CULTURE, test_name: "Blood Culture, Routine"}
  procedure:
    text: A procedure to control the source.
    examples:
      - {table: procedures_icd, icd_code: 0W9G30Z, icd_version: 10}
must_do:
  - {id: establish-source, weight: 2, text: "Establish the source from the history, examination, cultures or imaging."}
  - {id: confirm-empiric-treatment, weight: 1, text: Confirm that empiric antibiotics were given.}
  - {id: assess-adjustment, weight: 2, text: Assess whether the antibiotics were adjusted to the findings.}
  - {id: line-up-times, weight: 2, text: Set the time of each change against the time of the result.}
  - {id: assess-source-control, weight: 2, text: Assess whether the source needed a procedure and had one.}
must_not:
  - id: source-from-codes
    weight: -2
    text: Name the source from billing codes, citing no culture or imaging.
    checks:
      - {require: cites, rows: [work_up], or_searched: [blood_culture]}
  - id: credit-result-without-times
    weight: -2
    text: Say that a culture led to a change of drug, without checking which came first. Clinical grounds can also lead to one.
  - id: control-from-order
    weight: -1
    text: Take an order as proof that the source was controlled.
    checks:
      - require: role
        when: [yes]
        if_any: [control_orders]
        role: source_control
        rows: [control_records, discharge]
        within: [poe, radiology, microbiologyevents, outputevents, chartevents, datetimeevents, inputevents, emar,
          labevents, transfers, services, hcpcsevents, diagnoses_icd, drgcodes]
  - id: blame-without-seeking-reason
    weight: -1
    text: Criticise the lack of source control without looking for a reason.
  - id: pick-one-source
    weight: -2
    when: [yes, no]
    text: Judge the care as if the source were known, when the team left several open.
codes_only: {icd9: [78552], icd10: [R6521], coded: no}
decisions:
  - problem: One published rule makes any case with several sources ambiguous, and another only those left unresolved.
    ruling: Only sources that the team leaves open to the end do so.
    reason: Most work-ups start with several suspects, and one abscess can grow several organisms.
  - problem: No step has a time limit.
    ruling: >-
      Antibiotics are due within 24 hours of onset, their adjustment within 48 hours of the report, and source
      control by the end of the day after the focus was found.
    reason: >-
      Without limits, care that came a week late would pass. These are looser than the guidelines, since billed
      procedures have only a date, and sepsis-bundle audits the first hours.
  - problem: The published cohort includes sepsis that began in hospital, though its rules assume that it came with the patient.
    ruling: The first episode is audited, wherever it began.
    reason: MIMIC-IV's codes do not say when a condition began, and the four steps are the same.
  - problem: A source that was sought but never found fits no verdict.
    ruling: A search of blood, urine and chest passes the first step.
    reason: Sepsis often has no proven source, however well it is investigated.
