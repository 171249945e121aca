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
    record shows an oversight: it was still given as at home on the last day, the summary says that it continues, or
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
searches:
  home_list:
    text: A home medication list from the emergency stay.
    examples:
      - {table: medrecon, name: lisinopril, etc_rn: 1, etcdescription: ACE Inhibitors}
  summary:
    text: The admission's discharge summary.
    examples:
      - {table: discharge, note_type: DS}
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
