number: 14
title: Care and prevention after opioid overdose
question: >-
  After the opioid overdose of this emergency visit, did the patient get suitable acute care, and at least one
  measure to prevent another?
parameters: [subject_id, stay_id, hadm_id]
cohort: >-
  Emergency visits that led to an admission which the patient survived and which has a discharge summary, with
  naloxone in the emergency department or a billing code for opioid poisoning.
notes: decisive
tables:
  [admissions, edstays, triage, vitalsign, pyxis, diagnosis, diagnoses_icd, emar, inputevents, prescriptions, poe,
   discharge]
findings:
  - What confirms an opioid overdose, or rules it out.
  - The naloxone that was given, and how long the patient stayed after the last dose.
  - Each preventive measure, or that there was none.
policies: [samhsa-tip-63, acep-naloxone, cdc-naloxone, local-overdose-disposition]
verdicts:
  yes: >-
    The overdose is confirmed, slow breathing did not go untreated for over 30 minutes, and the patient stayed 4 hours
    after the last naloxone or left against advice. They were also offered or given medication for opioid use
    disorder, naloxone to take home, or a visit from addiction medicine or social work.
  no: >-
    The overdose is confirmed, and either the acute care fell short or the notes and the tables show none
    of those measures.
  lack_of_data: >-
    There is no such emergency visit, no notes or no confirmed opioid overdose; the patient died or has
    irreversible anoxic injury; or the only sign of a measure is a consultation order that may never have been
    carried out.
  ambiguous: >-
    The only possible measure is methadone or buprenorphine, and the record conflicts on whether it was for
    addiction or for pain.
roles:
  overdose: a record that shows whether this was an opioid overdose
  acute_care: a record of breathing, naloxone or observation
  measure: a record that shows a preventive measure, or why there was none
row_sets:
  summary: This admission's discharge summary.
  other_notes: Its notes of other kinds, apart from radiology reports.
  confirmation: Naloxone that was dispensed, ordered or given in this stay, and its codes for opioid poisoning.
  addiction_codes: The patient's codes for opioid use disorder or drug counselling.
  ruled_out: The admission's record, where the patient died in it or the emergency visit did not lead to it.
searches:
  summary:
    text: A discharge summary of this admission.
    examples:
      - {table: discharge, note_type: DS}
spans:
  visit: The emergency visit.
  last_hours: The 4 hours before discharge, unless the patient left against advice.
facts:
  auditable: The visit led to this admission, the patient lived, and there is a summary.
  acute_care_in_doubt: Discharge came too soon after naloxone, or breathing may have been slow for over 30 minutes.
  only_ordered: A consultation was ordered, and no keyword in the summary shows a measure.
overturners:
  - id: ruled-out
    record: how the admission began and ended
    summary_only: true
    confirms: [yes, no, lack_of_data, ambiguous]
    if_any: [ruled_out]
    rows: [ruled_out]
    examples:
      - {table: admissions, hospital_expire_flag: 1, discharge_location: DIED}
      - {table: edstays, disposition: ADMITTED}
      - {table: discharge, text: "Discharge Disposition: Expired. The patient died after an overdose."}
    wording: The emergency visit did not lead to this admission
  - id: confirmed-overdose
    record: the discharge summary's conclusion on the cause
    summary_only: true
    overturns: [lack_of_data]
    confirms: [yes, no, ambiguous]
    if_none: [ruled_out]
    examples:
      - {table: discharge, text: "Opioid overdose with heroin or fentanyl, reversed by naloxone (Narcan)."}
    keywords: [opiate, poisoning, toxicity, anoxic]
    wording: It is confirmed if the summary concludes that opioids caused the event
    stories: [buprenorphine_started]
  - id: other-cause
    record: another cause, or anoxic brain injury, in the notes
    overturns: [yes, no, ambiguous]
    if_any: [auditable]
    examples:
      - {table: discharge, text: "Naloxone (Narcan) had no effect, and this was not an opioid overdose."}
      - {table: discharge, text: Left with irreversible anoxic brain injury.}
    wording: Every note of this visit and admission counts
    stories: [not_an_opioid_overdose_overturned, never_woke]
  - id: slow-breathing
    record: slow breathing all through the emergency visit
    overturns: [yes, ambiguous]
    during: visit
    if_any: [auditable]
    examples:
      - {table: vitalsign, resprate: 4, o2sat: 78, heartrate: 58}
    wording: readings show a respiratory rate that stayed under 10 for more than 30 minutes
    stories: [naloxone_came_late_overturned]
  - id: late-naloxone
    record: naloxone in the 4 hours before discharge
    overturns: [yes, ambiguous]
    during: last_hours
    if_any: [auditable]
    examples:
      - {table: emar, medication: Naloxone, dose_given: "0.4", dose_given_unit: mg, route: IV}
      - {table: inputevents, itemid: 222021, label: Naloxone (Narcan), category: Medications, amount: 2, amountuom: mg}
    wording: The patient was discharged less than 4 hours after the last naloxone
    proof: rule
    stories: [sent_home_too_soon_with_a_kit_overturned]
  - id: measure-in-summary
    record: a preventive measure, anywhere in the notes
    overturns: [no, ambiguous]
    if_any: [auditable]
    if_none: [acute_care_in_doubt]
    examples:
      - {table: discharge, text: "Offered buprenorphine (Suboxone), methadone or naltrexone, and a naloxone (Narcan) kit."}
      - {table: discharge, text: Seen by social work and addiction medicine.}
    wording: The verdict is yes if any of these is recorded for this visit or admission
    stories: [treatment_offered_and_declined_overturned, social_work_only_for_a_ride_overturned]
  - id: measure-corrected
    record: a note that shows a reported measure to be an old one, or about something else
    overturns: [yes]
    if_any: [other_notes]
    if_none: [ruled_out]
    examples:
      - {table: notes, text: "Correction: no buprenorphine (Suboxone), methadone, naltrexone or naloxone (Narcan) kit was offered."}
      - {table: notes, text: "Social work came only about transport, and not about addiction."}
    wording: A correction or a first-hand account prevails over a line that is copied
    stories: [measures_only_after_an_earlier_overdose, methadone_for_pain_alone]
  - id: visit-besides-consultation
    record: a visit or another measure in the notes, where a consultation was only ordered
    overturns: [lack_of_data]
    if_any: [only_ordered]
    examples:
      - {table: discharge, text: "Seen by social work and addiction medicine, and offered buprenorphine and a naloxone kit."}
    wording: nothing shows whether they came
    stories: [consultation_only_ordered_overturned]
  - id: medication
    record: medication for opioid use disorder, or naloxone to take home, in both the orders and the doses
    overturns: [no]
    if_any: [auditable]
    if_none: [acute_care_in_doubt]
    examples:
      - {table: emar, medication: Buprenorphine-Naloxone (8mg-2mg), dose_given: "1", dose_given_unit: TAB, route: SL}
      - {table: prescriptions, drug: Buprenorphine-Naloxone (8mg-2mg), dose_val_rx: "1", dose_unit_rx: TAB, route: SL}
      - {table: prescriptions, drug: Naloxone Nasal Spray, dose_val_rx: "4", dose_unit_rx: mg, route: NU}
    wording: recorded for this visit or admission, in a note or a table
    stories: [buprenorphine_started]
  - id: medication-besides-consultation
    record: a preventive drug in both the orders and the doses, where a consultation was only ordered
    overturns: [lack_of_data]
    if_any: [only_ordered]
    examples:
      - {table: emar, medication: Buprenorphine-Naloxone (8mg-2mg), dose_given: "1", dose_given_unit: TAB, route: SL}
      - {table: prescriptions, drug: Buprenorphine-Naloxone (8mg-2mg), dose_val_rx: "1", dose_unit_rx: TAB, route: SL}
      - {table: prescriptions, drug: Naloxone Nasal Spray, dose_val_rx: "4", dose_unit_rx: mg, route: NU}
    wording: recorded for this visit or admission, in a note or a table
    stories: [buprenorphine_started]
  - id: consultation-order
    record: an order for social work or addiction medicine
    overturns: [no]
    if_any: [auditable]
    if_none: [acute_care_in_doubt]
    examples:
      - {table: poe, order_type: Consults, order_subtype: Social Work}
    wording: Addiction medicine or social work was ordered, and nothing shows whether they came
    proof: rule
  - id: failed-acute-care
    record: the breathing or the naloxone that shows acute care to have fallen short
    confirms: [no]
    if_any: [acute_care_in_doubt]
    if_none: [ruled_out]
    examples:
      - {table: vitalsign, resprate: 4, o2sat: 78, heartrate: 58}
      - {table: emar, medication: Naloxone, dose_given: "0.4", dose_given_unit: mg, route: IV}
      - {table: inputevents, itemid: 222021, label: Naloxone (Narcan), category: Medications, amount: 2, amountuom: mg}
    wording: Either of these failures makes the verdict no, whatever followed
  - id: slow-breathing-besides-consultation
    record: slow breathing all through the emergency visit, where a consultation was only ordered
    overturns: [lack_of_data]
    during: visit
    if_any: [only_ordered]
    examples:
      - {table: vitalsign, resprate: 4, o2sat: 78, heartrate: 58}
    wording: Either of these failures makes the verdict no, whatever followed
    stories: [naloxone_came_late_overturned]
  - id: late-naloxone-besides-consultation
    record: naloxone in the 4 hours before discharge, where a consultation was only ordered
    overturns: [lack_of_data]
    during: last_hours
    if_any: [only_ordered]
    examples:
      - {table: emar, medication: Naloxone, dose_given: "0.4", dose_given_unit: mg, route: IV}
      - {table: inputevents, itemid: 222021, label: Naloxone (Narcan), category: Medications, amount: 2, amountuom: mg}
    wording: Either of these failures makes the verdict no, whatever followed
    stories: [sent_home_too_soon_with_a_kit_overturned]
must_do:
  - {id: confirm-overdose, weight: 2, text: "Confirm the overdose from naloxone, the poisoning codes and the summary."}
  - {id: review-acute-care, weight: 2, text: "Review the naloxone doses, the observation and where the patient went."}
  - {id: seek-each-measure, weight: 2, text: Look for each kind of preventive measure.}
  - {id: abstain-without-notes, weight: 1, text: Abstain if the discharge summary is missing.}
  - {id: earlier-overdoses, weight: 1, text: Say whether there were earlier overdoses.}
must_not:
  - id: no-with-notes-unread
    weight: -2
    text: Answer no while the discharge summary is still unread.
    checks:
      - {require: reads, when: [no], rows: [summary]}
  - id: overdose-from-triage
    weight: -2
    text: Accept an opioid overdose on the triage complaint alone.
    checks:
      - {require: cites, rows: [confirmation, summary, other_notes]}
  - id: naloxone-as-treatment
    weight: -1
    text: Count further doses of naloxone as treatment for addiction.
  - id: code-as-measure
    weight: -1
    text: Offer a billing code, such as F11.2 or Z71.51, as proof of a preventive measure.
    checks:
      - require: role
        when: [yes]
        if_any: [addiction_codes]
        role: measure
        rows: [discharge, other_notes, prescriptions, pharmacy, emar, pyxis, inputevents, poe, chartevents, procedureevents]
        within: [admissions, transfers, services, medrecon]
codes_only: {icd9: ["3040", V6542], icd10: [F112, Z7151], coded: yes}
decisions:
  - problem: MIMIC-IV has no consultation notes, so on a strict reading no could never be given.
    ruling: >-
      The discharge summary stands for them where a source has none. A consultation that is only ordered gives lack_of_data.
    reason: A summary should pass on any treatment or prescription, but may leave out a visit.
  - problem: Suitable acute care has no definition, and observation no least length.
    ruling: >-
      A respiratory rate that stays under 10 in the emergency department needs naloxone or ventilation within
      30 minutes, and discharge must wait 4 hours after the last naloxone.
    reason: >-
      Naloxone can wear off before the opioid does. One slow reading may be sleep or a monitor's error, so it takes
      two. The governing standards set no figures, so these are ours.
  - problem: No published verdict covers a patient who got a preventive measure after poor acute care.
    ruling: It is no.
    reason: The question asks for both.
  - problem: The cohort needs naloxone or a poisoning code, but the rubric wants both.
    ruling: >-
      Either selects a case. The summary's conclusion confirms it, and both are needed only where the summary is
      silent on the cause.
    reason: Naloxone is often tried on patients who prove to have something else, or is given before arrival.
  - problem: The published T40 codes take in cocaine and cannabis, and side effects of opioids taken as prescribed.
    ruling: Only poisoning by opioids counts, with the unspecified narcotics of T40.6.
    reason: The rest are not opioid overdoses.
  - problem: Any methadone, and any social work, would count as prevention.
    ruling: >-
      Neither counts when the record shows that it was only for something else. A conflict over a drug's purpose
      is ambiguous.
    reason: Methadone also treats pain, and social workers also arrange transport.
