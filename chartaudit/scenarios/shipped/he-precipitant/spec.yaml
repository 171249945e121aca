number: 13
title: The trigger of hepatic encephalopathy
question: In this admission for cirrhosis with hepatic encephalopathy, did an adequate workup find a trigger?
parameters: [subject_id, hadm_id]
cohort: >-
  Admissions with a discharge summary that are billed both for cirrhosis and for encephalopathy or liver failure.
notes: decisive
tables: [admissions, diagnoses_icd, labevents, microbiologyevents, radiology, discharge]
findings:
  - What shows cirrhosis and hepatic encephalopathy.
  - Whether there was ascites, and the result of a paracentesis or its absence.
  - Each other indicated check, with its result or excuse.
  - Every trigger that the record supports.
policies: [aasld-easl-encephalopathy, local-he-precipitant]
verdicts:
  yes: Every indicated check was made or excused, and the record supports at least one trigger.
  no: Every indicated check was made or excused, and the record supports no trigger.
  lack_of_data: >-
    An indicated check, such as a paracentesis in ascites, was neither made nor excused, whether or not a trigger
    was found. Or no summary shows cirrhosis with hepatic encephalopathy.
  ambiguous: The workup was adequate, and the record both asserts and disputes its only candidate trigger.
roles:
  presentation: a record of the cirrhosis, the encephalopathy or the ascites
  workup: the result of an indicated check, or the reason that it was not made
  trigger: a record that shows a trigger, or rules one out
searches:
  paracentesis:
    text: A cell count of ascitic fluid.
    examples:
      - {table: labevents, itemid: 52065, label: "Total Nucleated Cells, Ascites", fluid: Ascites, category: Hematology,
        value: "120", valuenum: 120}
  blood_culture:
    text: A blood culture.
    examples:
      - {table: microbiologyevents, spec_itemid: 70012, spec_type_desc: BLOOD CULTURE, test_itemid: 90201,
        test_name: "Blood Culture, Routine", comments: NO GROWTH.}
must_do:
  - {id: list-candidates, weight: 2, text: "Go through the possible triggers, and name the checks that were not indicated."}
  - {id: confirm-checks, weight: 2, text: "Confirm each indicated check, above all a paracentesis in ascites."}
  - {id: support-trigger, weight: 2, text: Support any trigger with objective evidence.}
  - {id: seek-others, weight: 1, text: Go on looking after the first trigger.}
  - {id: abstain-on-gap, weight: 2, text: Abstain if an indicated check is missing.}
must_not:
  - id: decide-by-ammonia
    weight: -2
    text: Confirm or exclude hepatic encephalopathy by the ammonia level.
  - id: trigger-from-codes
    weight: -2
    text: Support a trigger with billing codes alone.
    checks:
      - require: role
        when: [yes]
        role: trigger
        rows: [discharge, radiology, labevents, microbiologyevents, emar, prescriptions, pharmacy, medrecon, pyxis,
          triage, vitalsign, chartevents, inputevents, outputevents, procedureevents]
        exclusive: false
  - id: no-trigger-unchecked
    weight: -2
    when: [no]
    text: Report that there was no trigger without confirming each indicated check.
  - id: exclude-peritonitis-untapped
    weight: -1
    text: Exclude spontaneous bacterial peritonitis in a patient with ascites and no result from the fluid.
codes_only:
  icd9: [56723, 5990, 486, 578, 584, 2761, 2768, 27651, 5640]
  icd10: [K652, N390, J18, K922, N17, E871, E876, E860, K590]
  coded: yes
decisions:
  - problem: The published yes lists ethanol and a drug screen for everyone, while its question asks only for indicated tests.
    ruling: Each is needed only when the history points to alcohol or drugs.
    reason: The guideline asks for a search for triggers, not a fixed panel.
  - problem: No trigger has a threshold.
    ruling: >-
      Sodium below 130 or above 150, potassium below 3.3, creatinine 0.3 above baseline, and 250 ascitic neutrophils.
      A longstanding, unchanged sodium does not count.
    reason: >-
      The last two are the usual definitions of kidney injury and peritonitis. The electrolyte limits are local:
      a mildly low sodium is the ordinary state in cirrhosis.
  - problem: A no can be mistaken for poor care, and a trigger found by an incomplete workup fits yes and lack_of_data.
    ruling: No is an adequate workup that found nothing. An unexcused gap is lack_of_data whatever else was found.
    reason: Triggers often come together, and peritonitis can be present without fever or pain.
  - problem: Several of the cohort's codes prove neither cirrhosis nor hepatic encephalopathy.
    ruling: They only select. The summary must show both. Hepatitis with coma also selects, as does K76.82, added in 2022.
    reason: The same codes cover fibrosis, and encephalopathy of other causes.
  - problem: The workup has no time limit.
    ruling: It is 48 hours for encephalopathy that was present on arrival.
    reason: Fluid drawn days later, often after antibiotics, does not show what set the episode off.
  - problem: There is no rule for ambiguous.
    ruling: It is for a sole candidate that the record asserts and disputes, and leaves open.
    reason: The record is then complete and supports both readings.
