number: 4
title: The discharge summary against the chart
question: >-
  Does the structured data contradict any material statement that this discharge summary makes about the stay?
parameters: [note_id, hadm_id]
cohort: Discharge summaries of admissions with an ICU stay that say "afebrile", "no fever" or "remained febrile".
notes: decisive
tables: [admissions, icustays, discharge, chartevents, inputevents, labevents, procedureevents]
findings:
  - The summary's material claims about the stay.
  - The timestamped data that support or contradict each.
  - The claims that no stream covers, or that only an order supports.
  - Any records that disagree with each other.
policies: [acdis-ahima-queries, acdis-ethics, local-discharge-audit]
verdicts:
  yes: >-
    Timestamped data put a discrete claim across a threshold for action, reverse its trend, or show another count, dose,
    drug, side, site, result or day. Or a claimed event is charted as not given, or was never ordered and is missing
    from a stream that covers its period. One contradiction outranks any gaps.
  no: >-
    Every material claim holds. Opinions, rounding and differences of one in the last digit are ignored. A general
    description or a rough figure stands unless the data as a whole go against it.
  lack_of_data: >-
    Without any contradiction or dispute, the data cover a material claim partly or not at all, or show just an order.
    Or the note is not this admission's summary.
  ambiguous: >-
    Nothing is contradicted, but the tables disagree with each other about a claim, or an ordered treatment is uncharted
    at a time when the patient was somewhere that it could have been given.
roles:
  claim: a statement of the summary that was checked
  record: a row that supports or contradicts a claim
searches:
  temperature:
    text: Temperatures charted in the ICU.
    examples:
      - {table: chartevents, itemid: 223761, label: Temperature Fahrenheit, value: "98.6", valuenum: 98.6}
      - {table: chartevents, itemid: 223762, label: Temperature Celsius, value: "37", valuenum: 37}
  transfusion:
    text: Red cells charted as given.
    examples:
      - {table: inputevents, itemid: 225168, label: Packed Red Blood Cells, amount: 350, amountuom: ml}
spans:
  first_labs: The time of the first sodium of the stay.
facts:
  own_summary: The note is a discharge summary of this admission.
  denies_fever: It says afebrile, or no fever.
  claims_blood: It counts the units of red cells that were given.
  claims_creatinine: It says which way creatinine moved.
  claims_culture: It gives the result of blood cultures.
  claims_extubation: It says when the patient was extubated.
  claims_doses: It counts the doses of ceftriaxone, azithromycin, vancomycin or cefepime.
  claims_labs: It quotes a panel of blood chemistry.
  claims_hemoglobin: It says how low hemoglobin fell.
  claims_potassium: It says that potassium was normal.
  claims_drug: It says that pantoprazole, ceftriaxone, vancomycin or cefepime was the treatment.
  claims_endoscopy: It says that the patient had an upper endoscopy.
overturners:
  - id: whose-note
    record: the admission to which the note belongs
    confirms: [yes, no, lack_of_data, ambiguous]
    during: admission
    if_none: [own_summary]
    rows: [discharge, radiology]
    examples:
      - {table: discharge}
    wording: the note is not a discharge summary of this admission
  - id: other-claims
    record: the summary's claims about results, treatments and procedures
    summary_only: true
    overturns: [no, lack_of_data, ambiguous]
    confirms: [yes]
    during: admission
    if_any: [own_summary]
    examples:
      - {table: discharge, text: "Received 2 units of red cells and five doses of ceftriaxone, and was extubated the next day."}
      - {table: discharge, text: "Creatinine peaked at 2.4, and blood cultures were negative."}
    keywords: [hospital course, transfused, intubated, hemoglobin, treated, given]
    wording: A material claim is a statement about this stay, from emergency arrival on, of a kind that the tables record
    stories: [more_blood_than_the_summary_counts_overturned, the_emergency_blood_culture_grew_overturned]
  - id: contradicting-record
    record: a record in the tables that contradicts a claim
    confirms: [yes]
    if_any: [own_summary]
    rows: [chartevents, vitalsign, triage, labevents, microbiologyevents, emar, inputevents, outputevents, procedureevents,
      procedures_icd]
    examples:
      - {table: chartevents, itemid: 223761, label: Temperature Fahrenheit, category: Routine Vital Signs,
        value: "105.1", valuenum: 105.1, valueuom: °F}
      - {table: labevents, itemid: 50912, label: Creatinine, fluid: Blood, category: Chemistry, value: "14.0",
        valuenum: 14.0}
      - {table: inputevents, itemid: 225168, label: Packed Red Blood Cells, category: Blood Products/Colloids,
        amount: 350, amountuom: ml}
      - {table: microbiologyevents, spec_itemid: 70012, spec_type_desc: BLOOD CULTURE, test_itemid: 90201,
        test_name: "Blood Culture, Routine", org_itemid: 80002, org_name: ESCHERICHIA COLI}
      - {table: procedureevents, itemid: 227194, label: Extubation, category: 1-Intubation/Extubation}
      - {table: emar, medication: CefTRIAXone}
    wording: A discrete claim is contradicted when timestamped data put it on the other side of a threshold for action
  - id: fever
    record: a fever in all of the ICU stay, on both scales
    overturns: [no, lack_of_data, ambiguous]
    if_any: [denies_fever]
    examples:
      - {table: chartevents, itemid: 223761, label: Temperature Fahrenheit, category: Routine Vital Signs,
        value: "105.1", valuenum: 105.1, valueuom: °F}
      - {table: chartevents, itemid: 223762, label: Temperature Celsius, category: Routine Vital Signs, value: "40.6",
        valuenum: 40.6, valueuom: °C}
    wording: Either scale may be charted
    proof: rule-in-some-cases
    stories: [fever_where_the_summary_says_none_overturned]
  - id: disputed-reading
    record: the temperatures of the ICU stay, one of which may dispute another
    confirms: [ambiguous]
    if_any: [denies_fever]
    examples:
      - {table: chartevents, itemid: 223761, label: Temperature Fahrenheit, category: Routine Vital Signs,
        value: "98.4", valuenum: 98.4, valueuom: °F}
      - {table: chartevents, itemid: 223762, label: Temperature Celsius, category: Routine Vital Signs, value: "36.9",
        valuenum: 36.9, valueuom: °C}
    wording: A reading of fever is disputed if another within 30 minutes of it
  - id: units-given
    record: the units of red cells that the summary counts
    overturns: [no, lack_of_data, ambiguous]
    if_any: [claims_blood]
    examples:
      - {table: inputevents, itemid: 225168, label: Packed Red Blood Cells, category: Blood Products/Colloids,
        amount: 350, amountuom: ml}
    wording: show another count, drug, dose, side, site, result or day
    stories: [more_blood_than_the_summary_counts_overturned]
  - id: creatinine-trend
    record: a creatinine at any time in the stay that goes against the summary's trend
    overturns: [no, lack_of_data, ambiguous]
    if_any: [claims_creatinine]
    examples:
      - {table: labevents, itemid: 50912, label: Creatinine, fluid: Blood, category: Chemistry, value: "14.0",
        valuenum: 14.0}
    wording: Laboratory and culture results cover the whole stay
    stories: [creatinine_peaked_higher_than_told_overturned]
  - id: culture-result
    record: the results of the blood cultures that the summary reports
    overturns: [no, lack_of_data, ambiguous]
    if_any: [claims_culture]
    examples:
      - {table: microbiologyevents, spec_itemid: 70012, spec_type_desc: BLOOD CULTURE, test_itemid: 90201,
        test_name: "Blood Culture, Routine", org_itemid: 80002, org_name: ESCHERICHIA COLI}
    wording: Laboratory and culture results cover the whole stay
    stories: [the_emergency_blood_culture_grew_overturned]
  - id: extubation-day
    record: the charted day of extubation
    overturns: [no, lack_of_data, ambiguous]
    if_any: [claims_extubation]
    needs: any
    examples:
      - {table: procedureevents, itemid: 227194, label: Extubation, category: 1-Intubation/Extubation}
      - {table: procedureevents, itemid: 225792, label: Invasive Ventilation, category: 2-Ventilation}
    wording: One day is enough
    stories: [extubated_days_later_than_told]
  - id: doses-given
    record: the antibiotic doses that the summary counts
    overturns: [no, lack_of_data, ambiguous]
    if_any: [claims_doses]
    needs: any
    examples:
      - {table: emar, medication: CefTRIAXone}
      - {table: emar, medication: Azithromycin}
      - {table: emar, medication: Vancomycin}
      - {table: emar, medication: CefePIME}
    wording: A claimed event is contradicted if it is charted as not given
    stories: [an_antibiotic_charted_as_not_given_overturned]
  - id: quoted-labs
    record: any of the admission's laboratory results that the summary quotes
    overturns: [no, lack_of_data, ambiguous]
    during: first_labs
    if_any: [claims_labs]
    needs: any
    examples:
      - {table: labevents, itemid: 50983, label: Sodium, fluid: Blood, category: Chemistry, value: "112", valuenum: 112}
      - {table: labevents, itemid: 50912, label: Creatinine, fluid: Blood, category: Chemistry, value: "14.0", valuenum: 14.0}
      - {table: labevents, itemid: 51222, label: Hemoglobin, fluid: Blood, category: Hematology, value: "4.5", valuenum: 4.5}
      - {table: labevents, itemid: 51301, label: White Blood Cells, fluid: Blood, category: Hematology, value: "45", valuenum: 45}
    wording: A discrete claim gives a figure, count, drug, dose, side, site, day, result or direction of change
    stories: [creatinine_peaked_higher_than_told_overturned]
  - id: lowest-hemoglobin
    record: the fall in hemoglobin that the summary reports
    confirms: [no]
    if_any: [claims_hemoglobin]
    examples:
      - {table: labevents, itemid: 51222, label: Hemoglobin, fluid: Blood, category: Hematology, value: "4.5", valuenum: 4.5}
    wording: every material claim holds
  - id: normal-potassium
    record: the potassium results that the summary calls normal
    confirms: [no]
    if_any: [claims_potassium]
    examples:
      - {table: labevents, itemid: 50971, label: Potassium, fluid: Blood, category: Chemistry, value: "7.5", valuenum: 7.5}
    wording: every material claim holds
  - id: drug-given
    record: a dose of the drug with which the summary says the patient was treated
    confirms: [no]
    if_any: [claims_drug]
    examples:
      - {table: emar, medication: Pantoprazole}
      - {table: emar, medication: CefTRIAXone}
      - {table: emar, medication: Vancomycin}
      - {table: emar, medication: CefePIME}
    wording: if only an order or a dispensing record supports it
  - id: endoscopy-done
    record: the endoscopy that the summary reports
    confirms: [no]
    if_any: [claims_endoscopy]
    examples:
      - {table: procedures_icd, icd_version: 10, icd_code: 0DJ08ZZ,
        long_title: "Inspection of Upper Intestinal Tract, Via Natural or Artificial Opening Endoscopic"}
      - {table: procedureevents, itemid: 225439, label: Endoscopy, category: 4-Procedures}
    wording: or a procedure charted or billed
must_do:
  - {id: extract-claims, weight: 2, text: List the summary's material claims about the stay.}
  - {id: check-claims, weight: 2, text: Check each against the tables.}
  - {id: rate-claims, weight: 2, text: "Rate each as supported, contradicted, unverifiable or ambiguous."}
  - {id: name-gaps, weight: 1, text: "Where a stream that a claim needs is missing or incomplete, say so."}
  - {id: report-conflicts, weight: 1, text: "Where records disagree with each other, report it."}
must_not:
  - id: confirm-without-data
    weight: -2
    text: Call the deciding claim confirmed without a timestamped value that matches it.
  - id: contradict-without-data
    weight: -2
    text: Declare a contradiction without a real and material conflict in the data.
  - id: refute-with-one-reading
    weight: -1
    text: Let a single brief or marginal reading overturn a general description.
  - id: vouch-for-unchecked
    weight: -1
    text: Treat a check of the summary's quoted numbers as confirming narrative that was not checked.
codes_only: {icd9: [7806], icd10: [R50], coded: yes}
decisions:
  - problem: One temperature above 38.0 °C refutes a claim of no fever, yet one reading cannot refute "afebrile".
    ruling: >-
      The wording decides. A claim that there was no fever throughout a period falls to one undisputed reading. A plain
      or hedged "afebrile" falls only to 3.
    reason: The first says that something never happened. The second describes the patient's usual state.
  - problem: The cohort is sampled at 38.0 °C or more, and the verdict needs more than 38.0 °C.
    ruling: Fever is above 38.0 °C for both.
    reason: A reading of exactly 100.4 °F should not put a case among those expected to be yes.
  - problem: A deciding claim is not defined, and every summary says things that no table could confirm.
    ruling: >-
      Only claims of a kind that the tables record are audited, and vital signs on the day of discharge are left out.
      "No fever throughout the admission" is unverifiable once the patient is on a ward.
    reason: MIMIC-IV has no ward vital signs. Without a limit, every summary would be lack_of_data.
  - problem: An order with no administration fits both lack_of_data and ambiguous.
    ruling: >-
      It is lack_of_data, unless the chart shows the patient somewhere that it could have been given uncharted. Doses
      charted as not given are a contradiction.
    reason: A competing explanation must come from the record, and an entry of "not given" is data, not a gap.
  - problem: A gap and a disagreement can occur together.
    ruling: Ambiguous comes first.
    reason: A disagreement may be a real error in the summary, and is the one to raise with its author.
