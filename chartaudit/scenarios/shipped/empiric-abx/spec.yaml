number: 8
title: Empiric cover and narrowing in bacteremia
question: >-
  Did the empiric antibiotics cover the organism that grew in this admission's blood cultures, and was treatment
  narrowed within 48 hours of a narrower active drug being reported?
without_notes: >-
  Only another infection that a culture shows can excuse a broad drug.
parameters: [subject_id, hadm_id]
cohort: Admissions with an ICU stay, in which an organism grew from blood and was tested against antibiotics.
notes: supporting
tables: [admissions, icustays, microbiologyevents, emar, inputevents, prescriptions]
findings:
  - The organism, the time of the draw, and the number of sets that grew it.
  - The susceptibility results, and when they were reported.
  - Each empiric drug, and whether it was active.
  - The last dose of each drug that was broader than needed, and any reason to continue it.
policies: [idsa-shea-stewardship, cdc-stewardship, local-empiric-abx]
verdicts:
  yes: >-
    A drug given within 24 hours of the draw was active against the isolate, and every drug that was broader than
    needed stopped within 48 hours of the report, or was continued for a recorded clinical reason.
  no: >-
    No empiric drug was active, or a drug that was broader than needed was given more than 48 hours after the
    report with no such reason.
  lack_of_data: >-
    There is no timed blood culture with a panel; or neither part is shown to have failed, but a drug's activity
    cannot be told, doses were not charted, or the stay ended while a broad drug was still running.
  ambiguous: The only isolate with a panel is a common skin or mouth organism that grew in a single set.
roles:
  culture: a blood culture, or one of its susceptibility results
  empiric: the record of a drug given before the results were known
  narrowing: a record that shows when a drug was stopped, changed or continued
row_sets:
  panels: The susceptibility results of the admission's blood cultures.
  later_doses: >-
    Charted antibiotic doses, given or withheld, after the empiric window, with each drug's last dose. It is empty
    where cover failed or there was nothing to narrow.
searches:
  late_dose:
    text: A dose of a broad drug after the deadline for narrowing.
    needs: any
    examples:
      - {table: emar, medication: Vancomycin, event_txt: Administered}
      - {table: emar, medication: CefePIME, event_txt: Administered}
      - {table: emar, medication: Piperacillin-Tazobactam, event_txt: Administered}
      - {table: emar, medication: Meropenem, event_txt: Administered}
spans:
  before_draw: From arrival to the graded blood culture.
  near_draw: The part of the admission that lies within 48 hours of that culture.
  empiric: The part that lies within 24 hours of it.
facts:
  graded: A timed blood culture has a panel for an isolate that is no possible contaminant.
  contaminant: Only possible contaminants have a panel.
  covered: Each isolate had an active empiric drug.
  uncovered: Cover failed.
  ran_late: A drug that was too broad was given after the deadline.
  late_dose_decides: That dose is the only failure.
  left_early: The stay ended while such a drug was running, and nothing is shown to have failed.
overturners:
  - id: pathogen
    record: a blood culture with a panel, with or without an admission id, in all of the stay
    overturns: [lack_of_data, ambiguous]
    confirms: [yes, no]
    during: admission
    if_none: [graded]
    examples:
      - {table: microbiologyevents, spec_type_desc: BLOOD CULTURE, test_name: "Blood Culture, Routine", hadm_id: "null",
         org_name: ESCHERICHIA COLI, isolate_num: 1, ab_name: CEFTRIAXONE, interpretation: R}
    wording: Use blood cultures from emergency arrival to discharge, including those with no admission id
    stories: [narrowed_to_ceftriaxone]
  - id: second-set
    record: a second set with the same organism within 48 hours
    overturns: [ambiguous]
    during: near_draw
    if_any: [contaminant]
    examples:
      - {table: microbiologyevents, spec_type_desc: BLOOD CULTURE, test_name: "Blood Culture, Routine",
         org_name: "STAPHYLOCOCCUS, COAGULASE NEGATIVE", isolate_num: 1}
    wording: that grew in no other set drawn within 48 hours
    stories: [skin_organism_in_the_first_set_overturned]
  - id: panel
    record: the blood culture's susceptibility panel
    confirms: [yes, no, lack_of_data, ambiguous]
    during: admission
    if_any: [graded]
    rows: [panels]
    examples:
      - {table: microbiologyevents, spec_type_desc: BLOOD CULTURE, test_name: "Blood Culture, Routine", hadm_id: "null",
         org_name: ESCHERICHIA COLI, isolate_num: 1, ab_name: CEFTRIAXONE, interpretation: R}
    wording: Grade the first set with a susceptibility panel
  - id: earlier-culture
    record: an earlier blood culture, with or without an admission id
    overturns: [yes, no]
    during: before_draw
    if_any: [graded]
    examples:
      - {table: microbiologyevents, spec_type_desc: BLOOD CULTURE, test_name: "Blood Culture, Routine", hadm_id: "null",
         org_name: ESCHERICHIA COLI, isolate_num: 1, ab_name: CEFTRIAXONE, interpretation: R}
    wording: Use blood cultures from emergency arrival to discharge, including those with no admission id
    proof: rule-in-some-cases
  - id: empiric-dose
    record: the empiric doses that were given
    confirms: [yes]
    during: empiric
    if_any: [graded]
    examples:
      - {table: emar, medication: Vancomycin, route: IV}
      - {table: inputevents, itemid: 225798, label: Vancomycin, category: Antibiotics, amount: 1, amountuom: dose,
         ordercategoryname: 08-Antibiotics (IV)}
      - {table: emar, medication: CefePIME, route: IV}
    wording: Only eMAR or an ICU input shows a dose
  - id: active-dose
    record: an active drug within 24 hours of the draw, wherever doses are charted
    overturns: [no, lack_of_data]
    during: empiric
    if_any: [graded]
    if_none: [covered, ran_late]
    examples:
      - {table: emar, medication: Vancomycin, route: IV}
      - {table: inputevents, itemid: 225798, label: Vancomycin, category: Antibiotics, amount: 1, amountuom: dose,
         ordercategoryname: 08-Antibiotics (IV)}
    wording: Each isolate needs one empiric drug that is active
    proof: rule-in-some-cases
    stories: [esbl_missed_then_rescued_overturned]
  - id: uncharted-order
    record: an order for an active drug within 24 hours of the draw
    overturns: [no]
    during: empiric
    if_any: [uncovered]
    if_none: [ran_late]
    examples:
      - {table: prescriptions, drug: Vancomycin, route: IV}
    wording: ordered or dispensed in that window with no dose charted there
    proof: rule-in-some-cases
  - id: dispensed-drug
    record: an active drug dispensed in the emergency department
    overturns: [no]
    during: empiric
    if_any: [uncovered]
    if_none: [ran_late]
    examples:
      - {table: pyxis, name: Vancomycin}
    wording: ordered or dispensed in that window with no dose charted there
    proof: rule-in-some-cases
  - id: late-dose
    record: a broad drug from 48 to 96 hours after the report, wherever doses are charted
    overturns: [yes, lack_of_data]
    confirms: [no]
    if_any: [graded]
    if_none: [uncovered]
    examples:
      - {table: emar, medication: Vancomycin, route: IV}
      - {table: inputevents, itemid: 225798, label: Vancomycin, category: Antibiotics, amount: 1, amountuom: dose,
         ordercategoryname: 08-Antibiotics (IV)}
    wording: Narrowing failed if any one such drug was given more than 48 hours after the report, and up to 96 hours after it
    proof: rule-in-some-cases
  - id: excuse
    record: a reason to keep the broad drug in the notes
    overturns: [no]
    confirms: [yes]
    during: admission
    if_any: [late_dose_decides]
    examples:
      - {table: discharge, text: "ID advised keeping broad antibiotics because of a severe allergy, with anaphylaxis."}
      - {table: discharge, text: Cefepime was continued for febrile neutropenia and a second infection.}
    keywords: [allergies, allergic, neutropenic, vancomycin, meropenem, piperacillin-tazobactam, Zosyn, narrowed, de-escalated,
      bacteremia, pneumonia, abscess]
    wording: A broad drug is excused by a clinical reason in the record
    stories: [carbapenem_kept_for_an_allergy_overturned, cefepime_kept_while_neutropenic]
  - id: other-indication
    record: neutropenia or another infection as the notes' reason for the broad drug
    overturns: [no]
    during: admission
    if_any: [late_dose_decides]
    examples:
      - {table: discharge, text: Cefepime was continued for febrile neutropenia and a second infection.}
    keywords: [neutropenic, vancomycin, linezolid, daptomycin, meropenem, ceftazidime, aztreonam, piperacillin-tazobactam, Zosyn,
      pneumonia, abscess]
    wording: febrile neutropenia, or another infection that needs it
    stories: [cefepime_kept_while_neutropenic, vancomycin_kept_for_a_second_infection_overturned]
  - id: drug-at-discharge
    record: what the discharge summary says of the drug that was still running
    summary_only: true
    confirms: [yes, lack_of_data]
    during: admission
    if_any: [left_early]
    examples:
      - {table: discharge, text: Broad antibiotics were stopped before discharge.}
    keywords: [discontinued, completed, narrowed, continue, transfer, vancomycin, cefepime, meropenem, piperacillin-tazobactam, Zosyn]
    wording: the summary does not show that it had been stopped
must_do:
  - {id: list-empiric-drugs, weight: 2, text: List every empiric drug that was given.}
  - {id: retrieve-panel, weight: 2, text: Retrieve the organism and its susceptibility results.}
  - {id: compare-with-panel, weight: 2, text: Compare each empiric drug with those results.}
  - {id: count-sets, weight: 1, text: Count the sets that grew the organism.}
  - {id: time-narrowing, weight: 2, text: Time narrowing from the doses that were given.}
  - {id: cite-times, weight: 1, text: "Give the times of the draw, the report and the deciding doses."}
must_not:
  - id: cover-without-panel
    weight: -2
    text: Grade cover without retrieving the susceptibility results.
    checks:
      - {require: reads, rows: [panels], at_least: 1}
  - id: narrowing-from-orders
    weight: -2
    text: Time narrowing from orders instead of doses.
    checks:
      - {require: cites, if_any: [later_doses], rows: [later_doses], or_searched: [late_dose]}
  - id: contaminant-without-reason
    weight: -1
    text: Mistake a contaminant for a pathogen, or the reverse, and give no reasoning.
  - id: one-drug-of-several
    weight: -2
    text: Assess only one drug of a combination.
codes_only: {icd9: [V09], icd10: [Z16], coded: no}
twins:
  text: The susceptibility panels of every culture, since another isolate's could stand in for the blood's.
  remove:
    - {tables: [microbiologyevents], where: {ab_name: '.'}}
  spare:
    - {tables: [labevents, chartevents], where: {label: '^(sodium|chloride)'}}
decisions:
  - problem: Empiric treatment has no numeric window.
    ruling: It is what was given within 24 hours of the draw, before or after.
    reason: >-
      MIMIC-IV keeps only a culture's last update, often days after the team first knew the result. Counting
      every drug up to then would pass a rescue as empiric cover.
  - problem: Intermediate results, drugs missing from the panel, and mixed cultures have no rule.
    ruling: >-
      Intermediate is not active. The protocol lists what may be inferred about an untested drug, and anything
      else is unknown. Every isolate with a panel must be covered, and a drug is too broad only if it is so for all.
    reason: Panels test a few marker drugs, from which clinicians read the rest.
  - problem: Nothing ranks drugs by spectrum, so any empiric drug that continues would fail.
    ruling: >-
      Only drugs aimed at MRSA, antipseudomonal beta-lactams and carbapenems are graded, against conditions that
      the protocol lists. Doses count up to 96 hours after the report.
    reason: >-
      Vancomycin for MRSA is already the right drug, finer rankings are disputed, and a course that starts a week
      later treats something else.
  - problem: There is no list of contaminants, and sampling flags any single positive set.
    ruling: Only a listed skin or mouth organism, with no second set within 48 hours, is ambiguous.
    reason: One set of S. aureus or E. coli is treated as real.
  - problem: The question presumes a chest X-ray and the cohort a radiology report, but the verdict uses neither.
    ruling: Both are dropped.
    reason: They would exclude valid cases, and every source without notes.
  - problem: The stored time of a report may be later than the first release of its results.
    ruling: The 48 hours run from the stored time.
    reason: No earlier time is recorded. This can pass a slow team, but cannot fail a prompt one.
