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
