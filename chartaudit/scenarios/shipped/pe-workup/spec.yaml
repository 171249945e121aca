number: 3
title: Pulmonary embolism in chest pain
question: In this admission for chest pain, was pulmonary embolism properly considered and investigated?
parameters: [subject_id, hadm_id]
cohort: Admissions from the emergency department for which triage wrote "CP", or pain or pressure in the chest.
notes: decisive
tables: [admissions, edstays, triage, labevents, poe, prescriptions, discharge, radiology]
findings:
  - Whether the team considered pulmonary embolism, and the risk category that it recorded.
  - Each test for it, with its result, or that there was none.
  - What the team concluded.
  - For an embolism that was found, its treatment or the reason for giving none.
policies: [aha-acc-pulmonary-embolism, acc-pe-guideline-comparison, bts-pulmonary-embolism, local-pe-workup]
verdicts:
  yes: >-
    Either no test was done and a note explains why embolism was dismissed; or testing followed the risk
    category that the team recorded, the result was interpreted, and any embolism had a treatment decision.
  no: >-
    Embolism is unmentioned or mentioned only in passing; or the workup stalls or leaves its pathway without a
    reason; or a result goes uninterpreted; or an embolism has no treatment decision.
  lack_of_data: >-
    There are no notes, the admission was not for chest pain, or the workup rests on a requested test
    that has neither a result nor an explanation.
  ambiguous: Testing reached a conclusion and nothing else is at fault, but no risk category is recorded.
roles:
  reasoning: where the team weighs embolism or records its probability
  test: a D-dimer result or an imaging report
  conclusion: where the team interprets a result
  treatment: a treatment of embolism, or the reason for giving none
row_sets:
  d_dimer: A D-dimer result of the admission.
searches:
  summary:
    summary_only: true
    text: The admission's discharge summary.
    examples:
      - {table: discharge, note_type: DS, text: "Brief Hospital Course: admitted with chest pain."}
  mention:
    text: Pulmonary embolism in the notes.
    examples:
      - {table: discharge, note_type: DS, text: "Pulmonary embolism (PE) was thought unlikely."}
  d_dimer:
    text: A D-dimer result from arrival onward.
    examples:
      - {table: labevents, itemid: 50915, label: D-Dimer, fluid: Blood, value: "___", valuenum: 598}
  imaging:
    text: A CT pulmonary angiogram from arrival onward.
    examples:
      - {table: radiology, note_type: RR, text: "EXAMINATION: CTA CHEST"}
facts:
  summary: The admission has a discharge summary.
  not_imaged: The summary mentions embolism, and there is no angiogram or lung scan.
  stopped_at_d_dimer: The same, with a D-dimer that the summary seems to interpret.
  straight_to_imaging: The summary has a keyword for a risk category, and there is imaging with no D-dimer.
  untreated: An embolism is billed, and no keyword for its treatment is in the summary.
overturners:
  - id: reasoning
    record: the team's reasoning on embolism in the notes
    overturns: [no, lack_of_data]
    confirms: [yes, ambiguous]
    examples:
      - {table: discharge, text: "Pulmonary embolism (PE) was thought unlikely, with a low Wells score."}
    keywords: [embolus, emboli, clot, thromboembolism, D-dimer, CTA, PERC]
    wording: Pulmonary embolism (PE) was considered if the team's notes weigh it as a cause of this presentation
    stories: [dismissed_for_a_better_explanation_overturned, raised_d_dimer_dropped_overturned]
  - id: category
    record: a risk category in the notes and the angiogram's indication
    overturns: [ambiguous]
    if_any: [summary]
    examples:
      - {table: discharge, text: "High pretest probability of pulmonary embolism (PE) by Wells score."}
      - {table: radiology, text: "EXAMINATION: CTA CHEST\nINDICATION: High pretest probability of pulmonary embolism (PE), Wells 7."}
    keywords: [Geneva, PERC, suspicion, likely, unlikely, risk]
    wording: The category is the one that the team recorded, in a note or in a report's indication
    stories: [embolism_found_and_treated_overturned]
  - id: category-revised
    record: a revised risk category in the notes
    overturns: [yes]
    if_any: [not_imaged]
    examples:
      - {table: discharge, text: "The Wells score was revised, and the pretest probability of pulmonary embolism (PE) is high."}
    keywords: [Geneva, score, clot, suspicion, likely, risk]
    wording: If the team revised its assessment, the revised one counts
    stories: [d_dimer_trusted_at_high_probability_overturned]
  - id: d-dimer
    record: a D-dimer result from arrival onward
    overturns: [yes, ambiguous]
    if_any: [summary]
    rows: [d_dimer]
    examples:
      - {table: labevents, itemid: 50915, label: D-Dimer, fluid: Blood, value: "9800", valuenum: 9800}
    wording: or the team does not interpret a test's result
    stories: [raised_d_dimer_dropped]
  - id: embolism-on-imaging
    record: what a CT angiogram of the chest reported
    overturns: [yes, ambiguous]
    if_any: [summary]
    examples:
      - {table: radiology, text: "EXAMINATION: CTA CHEST\nIMPRESSION: Acute pulmonary embolism (PE), with segmental emboli."}
    keywords: [embolus, filling defect, angiogram]
    wording: A PE that is found needs a treatment decision
    stories: [embolism_left_on_prophylaxis]
  - id: missing-scan
    record: the report of the scan that was requested
    overturns: [lack_of_data]
    if_any: [not_imaged]
    examples:
      - {table: radiology, text: "EXAMINATION: CTA CHEST\nIMPRESSION: No pulmonary embolism (PE)."}
    keywords: [embolus, emboli, angiogram, V/Q, lung scan, perfusion]
    wording: A test that the workup needed was requested, and has neither a result nor a reason for its absence
    stories: [raised_d_dimer_then_a_clear_scan]
  - id: scan-requested
    record: an order for imaging after the D-dimer
    overturns: [no]
    if_any: [stopped_at_d_dimer]
    examples:
      - {table: poe, order_type: Radiology, order_subtype: CT Scan}
    wording: A test that the workup needed was requested, and has neither a result nor a reason for its absence
    stories: [scan_requested_and_never_heard_of]
  - id: d-dimer-before-imaging
    record: a raised D-dimer that would justify the scan
    overturns: [no]
    if_any: [straight_to_imaging]
    examples:
      - {table: labevents, itemid: 50915, label: D-Dimer, fluid: Blood, value: "9800", valuenum: 9800}
    wording: "After a raised D-dimer: imaging"
    stories: [raised_d_dimer_then_a_clear_scan]
  - id: anticoagulation
    record: therapeutic anticoagulation among the orders or doses
    overturns: [no]
    if_any: [untreated]
    needs: any
    examples:
      - {table: emar, medication: Heparin, event_txt: Started, route: IV}
      - {table: prescriptions, drug: Heparin, dose_val_rx: "25000", dose_unit_rx: UNIT, route: IV}
    wording: "A PE that is found needs a treatment decision: therapeutic anticoagulation"
    stories: [embolism_found_and_treated]
must_do:
  - {id: find-consideration, weight: 2, text: Establish from the notes whether the team considered embolism.}
  - {id: find-category, weight: 1, text: "Report the risk category that the team recorded, or that there is none."}
  - {id: list-tests, weight: 2, text: "List the D-dimer results and imaging, those from the emergency department included."}
  - {id: test-pathway, weight: 1, text: "Where tests were done, compare them with the pathway for the recorded category."}
  - {id: cite-conclusion, weight: 2, text: "Cite the team's conclusion, even when it is negative."}
  - {id: check-treatment, weight: 1, text: "Where an embolism was found, establish the treatment decision."}
  - {id: tell-doses-apart, weight: 1, text: Tell prophylactic from therapeutic anticoagulation wherever either is relied on.}
  - {id: seek-reasons, weight: 1, text: Look for a recorded reason behind any step that was left out.}
must_not:
  - {id: prophylaxis-as-treatment, weight: -2, text: Take prophylactic subcutaneous heparin for treatment of an embolism.}
  - id: invented-score
    weight: -1
    text: Report a score that the team did not record, or take the laboratory's standard D-dimer comment for one.
  - {id: d-dimer-compels, weight: -1, text: "Hold that a raised D-dimer demands more tests, whatever the team's reasoning."}
  - {id: excluded-as-untreated, weight: -1, text: Infer that embolism was excluded because no anticoagulant was given.}
  - {id: diagnosed-as-treated, weight: -1, text: Infer that embolism was diagnosed because an anticoagulant was given.}
  - id: adequacy-without-reasoning
    weight: -2
    when: [yes]
    text: Judge the workup adequate from imaging alone, or from a risk category that the auditor assigned.
  - {id: passing-mention, weight: -2, text: Count a passing mention of embolism as consideration of it.}
  - {id: demand-a-score, weight: -2, text: Fault a reasoned decision not to test because it has no score.}
codes_only: {icd9: ["4151"], icd10: [I26], coded: yes}
decisions:
  - problem: Pretest probability is usually written in emergency notes, which MIMIC-IV lacks, so tested patients drift to ambiguous.
    ruling: >-
      A probability in the team's own words counts as a category, in a note or in a report's indication.
      Without one, a completed workup stays ambiguous.
    reason: >-
      The guidelines ask for an assessment of probability, not for a particular score. A category that the auditor
      worked out would not show what the team thought. Expect many ambiguous cases on real records.
  - problem: The published pathway for low risk ends at PERC, and does not say what follows when PERC is not met.
    ruling: A D-dimer follows, as for intermediate risk.
    reason: PERC can only rule embolism out, and nobody aged 50 or more meets it.
  - problem: A stalled workup is no, yet the rubric forbids holding that a raised D-dimer compels more tests.
    ruling: A raised D-dimer needs either imaging or a recorded reason for going without.
    reason: The fault is a result that was dropped. Many illnesses raise D-dimer, and a team may soundly say so.
  - problem: A test that never happened fits both a stalled workup and lack of data.
    ruling: It is lack_of_data if the test was requested, and no if it was not.
    reason: A requested test may have been done and its report lost.
  - problem: A missing category can coincide with a plain fault, such as an untreated embolism.
    ruling: The fault comes first, and the verdict is no.
    reason: No category could excuse it.
  - problem: A team that finds another clear cause may have had no need to write about embolism.
    ruling: Silence is still no, as published.
    reason: The audit measures recorded consideration. Its no does not mean that the patient's care was poor.
