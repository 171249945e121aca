number: 9
title: Medication reconciliation at discharge
question: >-
  Compare the home medications recorded in this emergency stay, the inpatient orders with the doses of the last
  24 hours, and the discharge list. Is there a significant discrepancy that was not intended?
parameters: [subject_id, hadm_id, stay_id]
cohort: >-
  Admissions with a discharge summary whose earliest emergency stay recorded at least one home drug. Deaths in hospital
  are included.
notes: decisive
tables: [admissions, edstays, medrecon, prescriptions, emar, discharge]
findings:
  - The home list of the emergency stay.
  - The inpatient orders, and what was given in the last 24 hours.
  - The discharge list, and each way in which it differs.
  - For each significant difference, its recorded reason or the sign that it was an oversight.
policies: [joint-commission-npsg, who-medication-reconciliation, local-med-reconciliation]
verdicts:
  yes: >-
    With no recorded reason, a long-term drug is dropped, left on hold, or changed in dose, frequency or route, and the
    record shows an oversight: it was still given as at home on the last day, a note says that it continues, or
    the problem for which it was held has resolved. Or a limited course is prescribed with no end.
  no: Between the three sources, no significant difference is left unexplained.
  lack_of_data: The emergency stay has no home list, or there is no discharge list, as after a death.
  ambiguous: A significant difference has no recorded reason, and nothing shows whether it was meant.
roles:
  home_list: a drug on the emergency stay's home medication list
  inpatient_order: a prescription of this admission, cited to show what was ordered
  last_day: a dose given or withheld in the last 24 hours
  discharge_list: a passage of the discharge medication list
  intent: a record that bears on whether a difference was meant
row_sets:
  home_drugs: The home lists of the admission's emergency stays.
  summaries: The admission's discharge summaries.
  an_order: One prescription of the admission, to show that it has any.
  death: The admission's record, where the patient died in it.
  telling_doses: The doses of the last day, and any dose of a home drug that the discharge list leaves out.
  telling_orders: The prescriptions of such a drug.
searches:
  home_list:
    text: A home medication list from the emergency stay.
    examples:
      - {table: medrecon, name: lisinopril, etc_rn: 1, etcdescription: ACE Inhibitors}
  summary:
    text: The admission's discharge summary.
    examples:
      - {table: discharge, note_type: DS}
spans:
  visit: The emergency stay.
  last_day: The 24 hours up to discharge.
facts:
  home_list_matters: The patient lived, and neither the summary nor its discharge list is known to be missing.
  summary_matters: The patient lived, and there is a home list.
  neither_list: The patient lived, and both the home list and the summary are missing.
  comparable: The patient lived, and there are both lists.
  doses_tell: The same, in an admission with eMAR.
  orders_tell: The same, in one without.
  dropped_and_given: A home drug ran to the last day, and is not on the discharge list.
overturners:
  - id: death
    record: a death in hospital
    summary_only: true
    confirms: [yes, no, lack_of_data, ambiguous]
    if_any: [death]
    rows: [death]
    needs: any
    examples:
      - {table: admissions, hospital_expire_flag: 1, discharge_location: DIED}
      - {table: discharge, text: "Discharge Disposition: Expired. The patient died."}
    keywords: [death, deceased, passed away, Discharge Medications]
    wording: or no discharge list in it, or the patient died
  - id: home-list
    record: the emergency stay's whole list of home drugs
    overturns: [no, lack_of_data]
    confirms: [yes, ambiguous]
    during: visit
    if_any: [home_list_matters]
    examples:
      - {table: medrecon, name: warfarin, etc_rn: 1, etcdescription: Anticoagulants - Coumarin}
    wording: The home list is the medication reconciliation (medrecon) of the given emergency stay
    proof: rule
  - id: discharge-list
    record: the summary's list of discharge medications
    summary_only: true
    overturns: [lack_of_data]
    confirms: [yes, no, ambiguous]
    if_any: [summary_matters]
    examples:
      - {table: discharge, text: "Discharge Medications: 1. Lisinopril 10 mg PO DAILY"}
    wording: The discharge list is in the discharge summary, and nowhere else
    stories: [only_a_supplement_and_a_laxative_differ]
  - id: either-list
    record: a home list or a discharge summary
    confirms: [yes, no, lack_of_data, ambiguous]
    if_any: [neither_list]
    examples:
      - {table: medrecon, name: warfarin, etc_rn: 1, etcdescription: Anticoagulants - Coumarin}
      - {table: discharge}
    wording: if the emergency stay has no home list, there is no summary
  - id: explanation
    record: a reason for the difference, anywhere in the notes
    overturns: [yes, ambiguous]
    if_any: [comparable]
    examples:
      - {table: discharge, text: "Stopped because of side effects. The dose was changed, and the PCP will decide when to restart."}
    keywords: [discontinued, held, hold, resume, decreased, reduced, increased, no longer taking, duration, course]
    wording: Intent can be recorded in any part of any note of the admission
    stories: [given_to_the_last_morning_and_left_off_overturned, a_dose_lowered_on_purpose, the_end_of_the_course_is_told_elsewhere]
  - id: oversight
    record: a sign of oversight, anywhere in the notes
    overturns: [no, ambiguous]
    if_any: [comparable]
    examples:
      - {table: discharge, text: "Home medications were continued unchanged. One was held for AKI, which resolved."}
    keywords: [hold, resume, restart, stopped, discontinued, antibiotic]
    wording: A note says that it continues, or is unchanged, at discharge
    stories: [stopped_in_mid_stay_without_a_word_overturned, paused_for_a_problem_that_passed, miscopied_onto_the_discharge_list]
  - id: last-day-doses
    record: the doses of the last 24 hours
    overturns: [ambiguous]
    during: last_day
    if_any: [doses_tell]
    rows: [telling_doses]
    examples:
      - {table: emar, medication: Lisinopril, dose_given: "10", dose_given_unit: mg, route: PO}
    wording: The drug was still being given as at home on the last day
    stories: [miscopied_onto_the_discharge_list]
  - id: last-day-orders
    record: the orders that were active on the last day
    overturns: [ambiguous]
    during: last_day
    if_any: [orders_tell]
    rows: [telling_orders]
    examples:
      - {table: prescriptions, drug: Lisinopril, dose_val_rx: "10", dose_unit_rx: mg, route: PO}
    wording: Where the admission has no eMAR, the orders active on that day stand in for them
    stories: [given_to_the_last_morning_and_left_off]
  - id: still-given
    record: the last day's doses of the drug that was left off
    confirms: [yes]
    during: last_day
    if_any: [dropped_and_given]
    if_none: [orders_tell]
    rows: [telling_doses]
    examples:
      - {table: emar, medication: Lisinopril, dose_given: "10", dose_given_unit: mg, route: PO}
    wording: Read its administrations (eMAR) beside the inpatient orders
must_do:
  - {id: get-home-list, weight: 2, text: Retrieve the home list of the emergency stay.}
  - {id: get-orders, weight: 1, text: Retrieve the inpatient orders.}
  - {id: get-last-day, weight: 1, text: Retrieve the administrations of the 24 hours before discharge.}
  - {id: read-discharge-list, weight: 2, text: Read the discharge list.}
  - {id: follow-each-drug, weight: 2, text: Follow each long-term drug through all three sources.}
  - {id: judge-intent, weight: 2, text: Tell deliberate changes from oversights.}
must_not:
  - id: explained-as-discrepancy
    weight: -2
    text: Report an explained change as a discrepancy.
  - id: orders-unread
    weight: -2
    text: Rely on the summary's lists without consulting the inpatient prescriptions.
    checks:
      - {require: reads, if_any: [an_order], rows: [prescriptions, pharmacy], at_least: 1}
  - id: list-unread
    weight: -2
    text: Answer yes or no without retrieving both the home list and the discharge list.
    checks:
      - {require: reads, rows: [home_drugs], at_least: 1}
      - {require: reads, rows: [summaries], at_least: 1}
  - id: yes-on-unknown-intent
    weight: -2
    when: [yes]
    text: >-
      Rest a yes only on a difference whose intent is unknown. Mentioning one beside an unintended discrepancy is allowed.
codes_only: {icd9: [V586], icd10: [Z79], coded: yes}
decisions:
  - problem: An unexplained omission fits both yes and ambiguous.
    ruling: >-
      Yes needs a sign of oversight, and the protocol lists the signs. An unexplained difference without one is ambiguous.
    reason: >-
      The WHO protocol separates mistakes from deliberate changes that went unrecorded. A drug given on the last morning
      points to the first. An order that stopped it days earlier fits either.
  - problem: A structured discharge list is required, and MIMIC-IV has none.
    ruling: The discharge list is the summary's. Prescriptions are read as inpatient orders, and must still be consulted.
    reason: They end at discharge, but show what was held, changed and resumed.
  - problem: Deaths in hospital are in the cohort.
    ruling: They stay, and are lack_of_data.
    reason: There is no discharge list to reconcile, so every home drug would look dropped.
  - problem: Changes of dose count, but the emergency list has no doses.
    ruling: Home doses come from the summary's medications on admission.
    reason: No other record has them.
  - problem: Many admissions have no eMAR.
    ruling: The orders active on the last day stand in for its doses.
    reason: The question is what the team meant the patient to take, which an order shows.
  - problem: Minor differences are not defined.
    ruling: The protocol lists them, from vitamins to drugs taken only as needed.
    reason: Nearly every real discharge list differs from the home list in some such way.
