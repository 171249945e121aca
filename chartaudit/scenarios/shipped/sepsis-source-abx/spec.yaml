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
  source_control: the record of a procedure on the source, or a note's account of it or of why there was none
row_sets:
  work_up: The admission's microbiology results and radiology reports.
  control_orders: Orders for interventional radiology, an endoscopist or a surgeon.
  control_records: >-
    Procedures, specimens other than blood, urine and sputum, and reports other than those that merely find a
    focus to drain.
  doses: The antibiotic doses that were given in the admission.
  procedures: Its billed and charted procedures, and its reports of an intervention.
searches:
  blood_culture:
    text: A blood culture during the admission.
    examples:
      - {table: microbiologyevents, spec_type_desc: BLOOD CULTURE, test_name: "Blood Culture, Routine"}
  procedure:
    text: A procedure to control the source.
    examples:
      - {table: procedures_icd, icd_code: 0W9G30Z, icd_version: 10}
spans:
  past_deadline: The day that begins 48 hours after the first susceptibility report, as far as discharge.
facts:
  summary: The admission has a discharge summary.
  focus_drained: It also has a billed drainage, for a focus that was reported or referred.
  focus_left: It has a summary, a report seems to show a focus, and no drainage is billed.
  turns_on_times: It has a summary and a culture that grew, and no focus seems to have been left.
overturners:
  - id: sources-left-open
    record: the team's last word on the source, in the notes
    overturns: [yes, no, lack_of_data]
    examples:
      - {table: discharge, text: "The source of sepsis remained unclear: pneumonia versus urinary infection."}
    keywords: [septic, etiology, origin]
    wording: If the team leaves two or more sources open to the end, the verdict is ambiguous
    stories: [two_sources_left_open]
  - id: source-settled
    record: a source that the team settles on, in the notes
    overturns: [ambiguous]
    examples:
      - {table: discharge, text: "The source of sepsis proved to be a urinary infection, and pneumonia was excluded."}
    keywords: [septic, etiology, origin]
    wording: Several organisms, or a suspect that the team later dropped, do not make it so
    stories: [first_suspect_dropped_for_an_infected_line, two_sources_left_open_overturned]
  - id: excuse
    record: a clinical reason for the missed step, in the notes
    overturns: [no, lack_of_data]
    if_any: [summary]
    examples:
      - {table: discharge, text: "The abscess was too small or unsafe to drain, and the patient declined a procedure."}
      - {table: discharge, text: "Broad antibiotics were continued because of a severe allergy."}
    keywords: [refused, drainage, source control, IR, ERCP, surgery, narrowed, vancomycin, sensitivities]
    wording: A miss is excused by a clinical reason in the record
    stories: [collection_that_may_not_have_been_drained_overturned, procedure_refused_overturned]
  - id: resistant-organism
    record: the cultures and their susceptibilities
    overturns: [yes]
    if_any: [summary]
    examples:
      - table: microbiologyevents
        spec_type_desc: BLOOD CULTURE
        test_name: Blood Culture, Routine
        org_name: ESCHERICHIA COLI
        ab_name: CEFTRIAXONE
        interpretation: R
    wording: the patient is on a drug to which the organism is susceptible
    stories: [left_on_a_drug_reported_resistant]
  - id: focus-on-imaging
    record: a focus in the CT reports that the team never took up
    overturns: [yes]
    if_any: [summary]
    examples:
      - {table: radiology, text: "EXAMINATION: CT ABD & PELVIS WITH CONTRAST\nIMPRESSION: A 6 cm abscess, amenable to drainage."}
    keywords: [collection, empyema, perforation, obstructing, hydronephrosis, source, sepsis]
    wording: a focus on imaging that the team never took up, is a miss
    stories: [second_scan_never_read_to_the_end_overturned]
  - id: first-dose
    record: a dose of antibiotic that was given
    confirms: [yes]
    if_any: [summary]
    rows: [doses]
    examples:
      - {table: emar, medication: Vancomycin, dose_given: "1000", dose_given_unit: mg, route: IV}
      - {table: inputevents, itemid: 225798, label: Vancomycin, category: Antibiotics, amount: 1, amountuom: dose}
    wording: Only eMAR or an ICU input shows a dose
  - id: not-narrowed
    record: a broad antibiotic more than 48 hours after the susceptibility report
    overturns: [yes]
    during: past_deadline
    if_any: [summary]
    needs: any
    examples:
      - {table: emar, medication: Vancomycin, dose_given: "1000", dose_given_unit: mg, route: IV}
      - {table: prescriptions, drug: Vancomycin, dose_val_rx: "1000", dose_unit_rx: mg, route: IV}
    wording: vancomycin, linezolid or daptomycin, unless a resistant gram-positive organism grew
    stories: [never_narrowed]
  - id: late-procedure
    record: the date of the procedure on the source
    overturns: [yes]
    if_any: [focus_drained]
    rows: [procedures]
    examples:
      - table: procedures_icd
        icd_code: 0W9G30Z
        icd_version: 10
        long_title: Drainage of Peritoneal Cavity with Drainage Device, Percutaneous Approach
    wording: drained, repaired or removed by the end of the day after it was found
    stories: [procedure_waited_for_a_slot]
  - id: procedure-done
    record: a billed procedure on the source
    overturns: [no, lack_of_data]
    if_any: [focus_left]
    examples:
      - table: procedures_icd
        icd_code: 0W9G30Z
        icd_version: 10
        long_title: Drainage of Peritoneal Cavity with Drainage Device, Percutaneous Approach
    wording: Source control is shown by a billed or charted procedure
    proof: rule
  - id: work-up
    record: the cultures or imaging that show the source
    confirms: [no]
    if_any: [summary]
    rows: [work_up]
    examples:
      - table: microbiologyevents
        spec_type_desc: BLOOD CULTURE
        test_name: Blood Culture, Routine
        org_name: ESCHERICHIA COLI
        ab_name: CEFTRIAXONE
        interpretation: R
    wording: Check the summary against the cultures and imaging, and cite at least one of them
  - id: timed-step
    record: the doses or the procedure that show when a step was carried out
    confirms: [no, lack_of_data]
    if_any: [turns_on_times]
    rows: [doses, procedures]
    examples:
      - {table: emar, medication: Vancomycin, dose_given: "1000", dose_given_unit: mg, route: IV}
      - {table: inputevents, itemid: 225798, label: Vancomycin, category: Antibiotics, amount: 1, amountuom: dose}
      - table: procedures_icd
        icd_code: 0W9G30Z
        icd_version: 10
        long_title: Drainage of Peritoneal Cavity with Drainage Device, Percutaneous Approach
    wording: A step that was ordered, with nothing to show whether it was carried out, is unknown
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
        rows: [control_records, discharge, notes]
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
