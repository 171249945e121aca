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
    was found. Or no note shows cirrhosis with hepatic encephalopathy.
  ambiguous: The workup was adequate, and the record both asserts and disputes its only candidate trigger.
roles:
  presentation: a record of the cirrhosis, the encephalopathy or the ascites
  workup: the result of an indicated check, or the reason that it was not made
  trigger: a record that shows a trigger, or rules one out
row_sets:
  earlier_creatinine: Creatinine results of the year before arrival.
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
spans:
  last_creatinine: The time of the last creatinine in the year before arrival.
facts:
  summarised: The admission has a discharge summary.
  tapped: It also has a cell count of ascitic fluid in the window.
  only_untapped: It has a summary, and that count is the only check that the tables lack.
  only_uncultured: It has a summary, and a blood culture is the only check that the tables lack.
  untold_culture: The window has a blood culture, of which the summary does not speak.
  untold_chest: The window has chest imaging, of which the summary does not speak.
  untold_tap: The window has an ascitic cell count, which the summary does not give.
  untold_baseline: It has a summary, which speaks of no baseline creatinine.
  untold_ascites: It has a summary, ascites is neither billed nor tapped, and the summary does not deny it.
overturners:
  - id: summary
    record: the encephalopathy, and each check's result or excuse, in the notes
    overturns: [lack_of_data]
    confirms: [yes, no, ambiguous]
    during: admission
    examples:
      - {table: discharge, text: "Cirrhosis with hepatic encephalopathy. Paracentesis was declined, or ascites was too little to tap."}
      - {table: discharge, text: "Blood cultures, urinalysis and a chest film were negative."}
    keywords: [asterixis, pocket, refused, comfort, SBP, CXR]
    wording: A check is shown by its result, in the tables or in a note
    stories: [urinary_infection_and_a_tap_that_was_excused_overturned]
  - id: trigger-in-history
    record: a trigger in the notes
    overturns: [no, ambiguous]
    during: admission
    if_any: [summarised]
    examples:
      - {table: discharge, text: "Precipitated by missed lactulose and constipation, or a new sedative or opioid."}
      - {table: discharge, text: "The trigger was GI bleeding with melena, an infection, dehydration or alcohol."}
    keywords: [precipitant, adherence, compliance, benzodiazepine, stool, UTI, pneumonia, protein]
    wording: A trigger needs a result, a report, a medication record or a passage of a note
    stories: [lactulose_missed_overturned, gastrointestinal_bleeding, a_new_sedative_overturned]
  - id: trigger-withdrawn
    record: a correction in the notes that withdraws the trigger
    overturns: [yes]
    during: admission
    if_any: [summarised]
    examples:
      - {table: discharge, text: "Correction: the report of missed lactulose was an error, and every dose was given."}
    keywords: [adherence, compliance, facility, precipitant, trigger, contaminant]
    wording: A correction prevails over the statement that it corrects
    stories: [blamed_on_missed_doses_overturned]
  - id: check-called-for
    record: drinking or drug use in the notes, which calls for a further check
    overturns: [yes, no, ambiguous]
    during: admission
    if_any: [summarised]
    examples:
      - {table: discharge, text: "Family report current drinking of alcohol, and suspect sedative or drug use."}
    keywords: [ethanol, EtOH, drink, bottles, vodka, beer, toxicology]
    wording: When current drinking is reported or suspected
    stories: [low_potassium_and_bottles_at_home_overturned]
  - id: trigger-in-blood
    record: a trigger in sodium, potassium and creatinine in all of the first 48 hours
    overturns: [no, ambiguous]
    if_any: [summarised]
    examples:
      - {table: labevents, itemid: 50983, label: Sodium, fluid: Blood, category: Chemistry, value: "112", valuenum: 112}
      - {table: labevents, itemid: 50971, label: Potassium, fluid: Blood, category: Chemistry, value: "2.1", valuenum: 2.1}
      - {table: labevents, itemid: 50912, label: Creatinine, fluid: Blood, category: Chemistry, value: "9.0", valuenum: 9.0}
    wording: A sodium below 130 mEq/L or above 150, unless longstanding and unchanged; or a potassium below 3.3 mEq/L
    stories: [too_much_diuretic]
  - id: peritonitis
    record: peritonitis in the cell count of the ascitic fluid
    overturns: [no, ambiguous]
    if_any: [tapped]
    examples:
      - {table: labevents, itemid: 52065, label: "Total Nucleated Cells, Ascites", fluid: Ascites, category: Hematology,
        value: "9000", valuenum: 9000}
    wording: ascitic neutrophils (nucleated cells times the share of polys) of at least 250 per microlitre
    stories: [peritonitis_without_fever]
  - id: missing-tap
    record: a cell count of ascitic fluid in all of the first 48 hours
    overturns: [lack_of_data]
    if_any: [only_untapped]
    examples:
      - {table: labevents, itemid: 52065, label: "Total Nucleated Cells, Ascites", fluid: Ascites, category: Hematology,
        value: "9000", valuenum: 9000}
    wording: a cell count of the ascitic fluid
    proof: rule
  - id: missing-culture
    record: a blood culture in all of the first 48 hours
    overturns: [lack_of_data]
    if_any: [only_uncultured]
    examples:
      - {table: microbiologyevents, spec_itemid: 70012, spec_type_desc: BLOOD CULTURE, test_itemid: 90201,
        test_name: "Blood Culture, Routine", comments: NO GROWTH.}
    wording: a blood culture; a urinalysis or urine culture; chest imaging
    proof: rule
  - id: tap-done
    record: the cell count that shows the ascites to have been sampled
    confirms: [yes]
    if_any: [untold_tap]
    examples:
      - {table: labevents, itemid: 52065, label: "Total Nucleated Cells, Ascites", fluid: Ascites, category: Hematology,
        value: "9000", valuenum: 9000}
    wording: An order or a procedure code is not a result
  - id: culture-done
    record: the blood culture that an adequate workup needs
    confirms: [yes, no, ambiguous]
    if_any: [untold_culture]
    examples:
      - {table: microbiologyevents, spec_itemid: 70012, spec_type_desc: BLOOD CULTURE, test_itemid: 90201,
        test_name: "Blood Culture, Routine", comments: NO GROWTH.}
    wording: If an indicated check was neither made nor excused, the verdict is lack_of_data, even when a trigger was found
  - id: chest-done
    record: the chest imaging that an adequate workup needs
    confirms: [yes, no, ambiguous]
    if_any: [untold_chest]
    examples:
      - {table: radiology, text: "EXAMINATION: CHEST (PA AND LAT)"}
    wording: If an indicated check was neither made nor excused, the verdict is lack_of_data, even when a trigger was found
  - id: baseline-creatinine
    record: an earlier creatinine to serve as the baseline
    overturns: [no, ambiguous]
    during: last_creatinine
    if_any: [untold_baseline]
    rows: [earlier_creatinine]
    examples:
      - {table: labevents, itemid: 50912, label: Creatinine, fluid: Blood, category: Chemistry, value: "0.3", valuenum: 0.3}
    wording: A creatinine at least 0.3 mg/dL above the patient's baseline
    stories: [too_much_diuretic]
  - id: home-sedative
    record: a sedative or an opioid in the medication reconciliation
    overturns: [no, ambiguous]
    if_any: [summarised]
    needs: any
    examples:
      - {table: medrecon, name: lorazepam, etc_rn: 1, etcdescription: Antianxiety Agent - Benzodiazepines}
      - {table: medrecon, name: oxycodone, etc_rn: 1, etcdescription: Analgesic Opioid Agonists}
    wording: A trigger needs a result, a report, a medication record or a passage of a note
    stories: [a_new_sedative_overturned]
  - id: ascites-on-imaging
    record: the imaging that shows whether there was ascites to sample
    confirms: [yes, no, ambiguous]
    if_any: [untold_ascites]
    examples:
      - {table: radiology, text: "EXAMINATION: LIVER OR GALLBLADDER US\nIMPRESSION: Cirrhotic liver with moderate ascites."}
      - {table: radiology, text: "EXAMINATION: CT ABD & PELVIS\nIMPRESSION: Cirrhotic liver with moderate ascites."}
    keywords: [free fluid, paracentesis]
    wording: With ascites on examination or imaging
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
        rows: [discharge, notes, radiology, labevents, microbiologyevents, emar, prescriptions, pharmacy, medrecon, pyxis,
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
    ruling: They only select. The notes must show both. Hepatitis with coma also selects, as does K76.82, added in 2022.
    reason: The same codes cover fibrosis, and encephalopathy of other causes.
  - problem: The workup has no time limit.
    ruling: It is 48 hours for encephalopathy that was present on arrival.
    reason: Fluid drawn days later, often after antibiotics, does not show what set the episode off.
  - problem: There is no rule for ambiguous.
    ruling: It is for a sole candidate that the record asserts and disputes, and leaves open.
    reason: The record is then complete and supports both readings.
