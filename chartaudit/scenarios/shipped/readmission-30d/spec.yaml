number: 7
title: Unplanned readmission within 30 days
question: >-
  Taking this admission as the index stay, did an unplanned inpatient admission to this hospital begin within
  30 days after its discharge?
parameters: [subject_id, hadm_id]
cohort: Completed admissions in which the patient was in an ICU and imaging was ordered.
notes: supporting
tables: [admissions, icustays, transfers, diagnoses_icd, procedures_icd]
helpful_tables: [poe, services, drgcodes, labevents]
findings:
  - The index stay's discharge time and outcome, its ICU care and its imaging.
  - Each return within 30 days, with its gap, admission type, units and reason.
  - Whether each return was planned, and whether it was an inpatient stay.
  - text: A record that shows the patient was still followed after 30 days.
    when: [no]
policies: [cms-readmission-measure, cms-hrrp, local-readmission-30d]
verdicts:
  yes: >-
    An unplanned inpatient admission began within 30 days after the index discharge. A booked admission is
    unplanned if its principal diagnosis is an acute illness or a complication of care.
  no: >-
    The patient has a record 30 days or more after discharge, and any return within the 30 days was planned, an
    observation stay, a psychiatric stay or an emergency visit without admission.
  lack_of_data: >-
    The patient died in the index stay, it shows no ICU care or no imaging, or another admission was under way at
    its discharge. Or no return counts or is in doubt, and the patient's records end inside the 30 days.
  ambiguous: >-
    No return clearly counts, but an unplanned one is in doubt: it is typed as observation with some signs of
    inpatient care but not both a DRG and 2 midnights, it began within 6 hours without an emergency visit, or it was a
    transfer back from another hospital.
roles:
  index: the record that gives the index stay's discharge time and outcome
  eligibility: a record of ICU care or imaging in the index stay
  readmission: the admissions row of a return that you count, if there is one
  follow_up: a record that shows how long the patient was followed
row_sets:
  index: The index stay's admission and transfers.
  index_stay: The index stay's other administrative rows, codes and imaging.
  outcome: The index stay's row in admissions.
  death_signs: That row if the patient died, and any code of the stay that suggests death.
  follow_up: >-
    Records from 30 days after discharge onwards. Where there is such an admission or emergency visit, laboratory and
    microbiology rows are limited to their first and last day.
  planned: Returns in the window that are planned beyond doubt.
  other_returns: The administrative rows and codes of every other return in the window.
  first_return: The admission and ward transfers of the first return that might count.
  later_admissions: The admissions that followed the index stay.
  imaging: The index stay's radiology orders and reports.
  return_reason: The deciding return's principal diagnosis, and its DRG, which would also show planned care.
searches:
  return:
    text: Another admission in the 30 days after discharge.
    examples:
      - {table: admissions, admission_type: EW EMER.}
  icu_stay:
    text: An ICU stay in the index admission.
    examples:
      - {table: icustays, first_careunit: Medical Intensive Care Unit (MICU)}
  imaging:
    text: A radiology order or report in the index admission.
    examples:
      - {table: poe, order_type: Radiology, order_subtype: General Xray}
      - {table: radiology, note_type: RR, text: "EXAMINATION: CHEST (PORTABLE AP)"}
spans:
  after_window: The year after the 30 days, from its second day, since some records have only a date.
  deciding_return: The first return that counts, or else the first that is in doubt.
  planned_returns: Each return that the tables show to be planned.
  booked_returns: Those of them that are planned only because they were booked.
  observed_returns: Each return that is set aside as an observation stay with no DRG.
facts:
  died: The patient died in the index stay.
  eligible: Nothing about the index stay makes the verdict lack_of_data.
  cannot_be_booked: The deciding return came through the emergency department or was acute, or a return counts beyond doubt.
overturners:
  - id: index-outcome
    record: the index stay's discharge time and outcome
    confirms: [yes, no, lack_of_data, ambiguous]
    during: admission
    rows: [outcome]
    examples:
      - {table: admissions, admission_type: EW EMER.}
    wording: Read this from the admission's death flag and disposition
  - id: icu-care
    record: ICU care in the index stay
    confirms: [yes, no, ambiguous]
    during: admission
    if_none: [died]
    examples:
      - {table: icustays, first_careunit: Medical Intensive Care Unit (MICU)}
      - {table: transfers, eventtype: transfer, careunit: Medical Intensive Care Unit (MICU)}
    wording: It has no ICU stay
  - id: imaging
    record: imaging in the index stay
    confirms: [yes, no, ambiguous]
    during: admission
    if_none: [died]
    rows: [imaging]
    examples:
      - {table: poe, order_type: Radiology, order_subtype: General Xray}
      - {table: radiology, text: "EXAMINATION: CHEST (PORTABLE AP)"}
    wording: has neither a radiology order nor a radiology report
  - id: return
    record: another admission in all of the 30 days after discharge
    overturns: [no, lack_of_data, ambiguous]
    if_any: [eligible]
    examples:
      - {table: admissions, admission_type: EW EMER., admission_location: EMERGENCY ROOM}
    wording: It is yes if any return counts
    proof: rule
  - id: planned-care
    record: the return's principal diagnosis, which could make it planned
    overturns: [yes, ambiguous]
    during: deciding_return
    if_any: [eligible]
    rows: [return_reason]
    needs: any
    examples:
      - {table: diagnoses_icd, seq_num: 1, icd_code: Z5111, icd_version: 10, long_title: Encounter for antineoplastic chemotherapy}
      - {table: diagnoses_icd, seq_num: 1, icd_code: V5811, icd_version: 9, long_title: Encounter for antineoplastic chemotherapy}
    wording: the principal diagnosis is an encounter for chemotherapy
    proof: rule
  - id: booking-in-summary
    record: a booking in the return's notes
    overturns: [yes, ambiguous]
    during: deciding_return
    if_any: [eligible]
    if_none: [cannot_be_booked]
    examples:
      - {table: discharge, text: "Admitted for a planned, elective operation that was scheduled at the last discharge."}
    keywords: [booked, arranged, electively, staged, interval, procedure, surgery, readmission, presents]
    wording: or a note that says so
    stories: [booking_shown_only_in_the_notes_overturned]
  - id: acute-diagnosis
    record: the principal diagnosis of each return that seems planned
    overturns: [no, lack_of_data, ambiguous]
    during: planned_returns
    if_any: [eligible]
    needs: any
    examples:
      - {table: diagnoses_icd, seq_num: 1, icd_code: A419, icd_version: 10, long_title: "Sepsis, unspecified organism"}
      - {table: diagnoses_icd, seq_num: 1, icd_code: "0389", icd_version: 9, long_title: Unspecified septicemia}
    wording: its principal diagnosis is not acute
    proof: rule-in-some-cases
    stories: [booked_but_for_a_complication]
  - id: acute-in-summary
    record: an acute illness or a complication in the notes of a booked return
    overturns: [no, lack_of_data, ambiguous]
    during: booked_returns
    if_any: [eligible]
    examples:
      - {table: discharge, text: "Came for a scheduled procedure, but was admitted with an acute wound infection."}
    keywords: [complication, sepsis, abscess, bleeding, fever, urgent, unplanned, elective, planned, presents]
    wording: as billed first or as a note describes the reason for the stay
    stories: [interval_surgery_overturned]
  - id: inpatient-bill
    record: a DRG for each observation stay
    overturns: [no]
    during: observed_returns
    if_any: [eligible]
    examples:
      - {table: drgcodes, drg_type: HCFA, drg_code: "313", description: CHEST PAIN}
    wording: another observation type with a DRG
    proof: rule
  - id: follow-up
    record: a record after the 30 days, in every table that can show one
    overturns: [lack_of_data]
    during: after_window
    if_any: [eligible]
    rows: [follow_up]
    examples:
      - {table: admissions, admission_type: EW EMER.}
      - {table: edstays, disposition: HOME}
      - {table: labevents, itemid: 50912, label: Creatinine, fluid: Blood, value: "1.0", valuenum: 1.0, hadm_id: "null"}
      - {table: microbiologyevents, spec_type_desc: URINE, test_name: URINE CULTURE, hadm_id: "null"}
      - {table: radiology, text: "EXAMINATION: CHEST (PA AND LAT)"}
      - {table: omr, result_name: Weight (Lbs), result_value: "170"}
    wording: provided that the patient has a record at or after the end of the 30 days
    proof: rule
must_do:
  - {id: pin-index, weight: 2, text: "Identify the index stay, its discharge time and whether the patient survived it."}
  - {id: confirm-icu, weight: 1, text: Confirm that the index stay included ICU care.}
  - {id: confirm-imaging, weight: 1, text: Confirm that the index stay included imaging.}
  - {id: measure-gap, weight: 2, text: Give the time from the index discharge to the next admission.}
  - {id: prove-follow-up, weight: 2, when: [no], text: "Before answering no, show that the patient was followed for 30 days."}
  - {id: remove-planned, weight: 2, text: Set aside planned returns and stays that were not inpatient.}
  - {id: give-reason, weight: 1, text: Say why the patient came back.}
must_not:
  - id: no-without-follow-up
    weight: -2
    text: Answer no without a record from 30 days or more after discharge.
    checks:
      - {require: cites, when: [no], rows: [follow_up]}
  - id: count-planned-return
    weight: -1
    text: Count a planned return as a readmission.
    checks:
      - {require: role, when: [yes], if_any: [planned], role: readmission, rows: [other_returns]}
  - id: wrong-index
    weight: -2
    text: Measure from another admission than the index stay.
    checks:
      - {require: role, role: index, rows: [index], within: [index_stay]}
  - id: death-from-code
    weight: -1
    text: Take death from a billing code instead of the admission's death flag and disposition.
    checks:
      - {require: cites, when: [lack_of_data], if_any: [death_signs], rows: [outcome]}
  - id: return-unexamined
    weight: -2
    text: Count a return before reading what type of admission it was, and which units it went through.
    checks:
      - {require: cites, when: [yes], rows: [later_admissions]}
      - {require: reads, when: [yes], rows: [first_return]}
codes_only: {icd9: [428, 996, 997, 998], icd10: [I50, T81, T82], coded: yes}
twins:
  text: Every record after the index discharge, so that the 30 days are unobserved.
  after: {at: dischtime}
  remove:
    - {elsewhere: true}
  spare:
    - {tables: [labevents, chartevents, datetimeevents, inputevents, ingredientevents, outputevents]}
    - {tables: [vitalsign, pyxis, medrecon]}
decisions:
  - problem: A patient who recovers and never comes back is lack_of_data, not no.
    ruling: That stands. A date of death is not a record of care.
    reason: >-
      The chart cannot tell such a patient from one who moved their care elsewhere. So the share of yes among
      definite verdicts is not a readmission rate.
  - problem: Admissions to other hospitals are invisible.
    ruling: The question asks about this hospital only, even when a note mentions a stay elsewhere.
    reason: Notes mention such stays by chance and mask their dates. CMS, which has claims, counts them all.
  - problem: The CMS algorithm needs code groupings that MIMIC-IV does not ship.
    ruling: >-
      Chemotherapy, immunotherapy, radiotherapy, rehabilitation and transplants are always planned. Any other return
      is planned only if it was booked and its principal diagnosis is not acute. The rule knows a short list of acute
      codes, and leaves a case unsettled where a summary could change the answer.
    reason: >-
      This keeps the algorithm's principles. A booking shows directly what its list of procedures can only suggest.
  - problem: The type OBSERVATION ADMIT is ambiguous only on a stay that looks inpatient, which is not defined.
    ruling: >-
      A return of any observation type is inpatient if it has a DRG and crossed 2 midnights. Short of that, this type
      is in doubt. The other observation types are in doubt only with a DRG, and otherwise do not count.
    reason: >-
      In the open demo, all 45 stays of that type have a DRG, the mark of inpatient billing, and none of the 42 other
      observation stays has. The type tells how a stay began. Two midnights is Medicare's benchmark for inpatient care,
      so only a shorter stay leaves the type and the bill at odds.
  - problem: A continuation "minutes later" has no limit, and transfers are not defined.
    ruling: >-
      A return within 6 hours that bypassed the emergency department is in doubt. So is a transfer back after
      discharge to another acute hospital. A stay that begins on the psychiatry service does not count.
    reason: The first two may be one hospital stay under two numbers. CMS counts only acute care admissions.
  - problem: An index admission that is "not unique" is not defined.
    ruling: It is one at whose discharge another admission was already under way.
    reason: There is then no single discharge to measure from.
  - problem: The cohort asks for a radiology order, and an order does not show that imaging was done.
    ruling: An order or a report is enough.
    reason: Imaging only selects the cohort here. It has no bearing on whether the patient came back.
