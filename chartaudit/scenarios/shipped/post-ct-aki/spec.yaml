number: 2
title: Acute kidney injury after CT
question: >-
  In the 48 hours after the first CT scan of this admission, did creatinine meet the KDIGO criteria for
  acute kidney injury?
without_notes: >-
  The scan is the admission's first CT in procedureevents: an order can precede it by days.
parameters: [subject_id, hadm_id]
cohort: Admissions with an ICU stay and either a new CT order or a CT that was charted or reported.
notes: supporting
tables: [admissions, icustays, labevents, procedureevents, poe, diagnoses_icd]
findings:
  - The time of the first scan, and the record that gives it.
  - The baseline creatinine and its time.
  - The creatinine results of the 48 hours after the scan, with their peak.
  - Whether the patient had end-stage kidney disease or dialysis.
policies: [kdigo-aki, acr-nkf-contrast, local-post-ct-aki]
verdicts:
  yes: >-
    A creatinine in the 48 hours after the scan is at least 0.3 mg/dL above baseline, or at least 1.5 times
    baseline, and creatinine had not already been rising. One such result is enough.
  no: >-
    There is a baseline, the window holds at least 2 results, and none meets either threshold. This holds
    even if the kidneys were injured before the scan, or an injury was billed.
  lack_of_data: >-
    No scan is shown to have been done, there is no baseline, or the window holds fewer than 2 results and
    none meets a threshold.
  ambiguous: >-
    The patient has end-stage kidney disease or had dialysis before the scan; or a threshold is met, but
    creatinine had already risen by 0.3 mg/dL in the 7 days before the scan, or only came back from a dip; or
    none is met, but dialysis began in the window.
roles:
  scan: the record that times the scan
  baseline: the creatinine that later results are compared with
  follow_up: a creatinine inside the window after the scan
row_sets:
  baseline: The baseline creatinine, with any other result drawn at the same time or equal to it in its period.
  before_scan: The other creatinine results of the period that the baseline comes from.
  in_window: Creatinine results in the 48 hours after the scan.
  end_stage: A billing code of this admission for end-stage kidney disease or dialysis dependence.
  dialysed: A record of dialysis before the scan.
searches:
  scan:
    text: A CT that was carried out during the admission.
    examples:
      - {table: procedureevents, itemid: 221214, label: CT scan}
      - {table: radiology, note_type: RR, text: "EXAMINATION: CT HEAD W/O CONTRAST"}
  creatinine:
    text: Creatinine results in the period that lacks them.
    examples:
      - {table: labevents, itemid: 50912, label: Creatinine, fluid: Blood, value: "1.0", valuenum: 1.0}
spans:
  until_scan: From arrival to the first scan, or to discharge if there is none.
  after_scan: The 48 hours after the scan.
  week_to_baseline: From 7 days before the scan to the baseline.
  since_baseline: The time before the scan in which a result would become the baseline.
facts:
  scanned: A scan is shown to have been done.
  any_scan_decides: There is a scan and end-stage disease is billed, so it does not matter which scan was first.
overturners:
  - id: earlier-scan
    record: the admission's first CT in every record that can show one
    overturns: [yes, no, lack_of_data, ambiguous]
    during: until_scan
    if_none: [any_scan_decides]
    examples:
      - {table: procedureevents, itemid: 221214, label: CT scan}
      - {table: radiology, text: "EXAMINATION: CT HEAD W/O CONTRAST"}
    wording: a CT charted as an ICU procedure, or a CT with a radiology report, whichever is timed earlier
    proof: rule-in-some-cases
  - id: any-scan
    record: a CT scan
    confirms: [ambiguous]
    during: admission
    if_any: [any_scan_decides]
    examples:
      - {table: procedureevents, itemid: 221214, label: CT scan}
      - {table: radiology, text: "EXAMINATION: CT HEAD W/O CONTRAST"}
    wording: Given a scan, each of these makes the verdict ambiguous
  - id: end-stage-disease
    record: a diagnosis of end-stage kidney disease
    overturns: [yes, no, lack_of_data]
    during: admission
    if_any: [scanned]
    rows: [end_stage]
    needs: any
    examples:
      - {table: diagnoses_icd, icd_code: N186, icd_version: 10, long_title: End stage renal disease}
      - {table: diagnoses_icd, icd_code: "5856", icd_version: 9, long_title: End stage renal disease}
      - {table: diagnoses_icd, icd_code: Z992, icd_version: 10, long_title: Dependence on renal dialysis}
    wording: End-stage kidney disease or dialysis dependence is billed for this admission
    proof: rule
  - id: dialysis-before-scan
    record: dialysis before the scan
    overturns: [yes, no, lack_of_data]
    during: until_scan
    if_any: [scanned]
    rows: [dialysed]
    examples:
      - {table: procedureevents, itemid: 225441, label: Hemodialysis, category: Dialysis}
      - {table: poe, order_type: Hemodialysis, order_subtype: Hemodialysis}
    wording: dialysis was charted or ordered in this admission before the scan
    proof: rule
  - id: dialysis-in-window
    record: dialysis in the 48 hours after the scan
    overturns: [no, lack_of_data]
    during: after_scan
    if_any: [baseline]
    examples:
      - {table: procedureevents, itemid: 225441, label: Hemodialysis, category: Dialysis}
      - {table: poe, order_type: Hemodialysis, order_subtype: Hemodialysis}
    wording: dialysis was charted or ordered within the window
    proof: rule
  - id: rise-in-window
    record: a raised creatinine in all of the 48 hours after the scan
    overturns: [no, lack_of_data]
    during: after_scan
    if_any: [baseline]
    examples:
      - {table: labevents, itemid: 50912, label: Creatinine, fluid: Blood, value: "14.0", valuenum: 14.0}
    wording: One result that meets either KDIGO creatinine criterion against the baseline is enough for yes
    proof: rule
  - id: other-baseline
    record: the last creatinine before the scan
    overturns: [no, lack_of_data]
    during: since_baseline
    if_any: [in_window]
    examples:
      - {table: labevents, itemid: 50912, label: Creatinine, fluid: Blood, value: "0.2", valuenum: 0.2}
    wording: The baseline is the last creatinine in the 7 days up to and including the time of the scan
    proof: rule
  - id: already-rising
    record: a lower creatinine in the 7 days before the scan
    overturns: [yes]
    during: week_to_baseline
    examples:
      - {table: labevents, itemid: 50912, label: Creatinine, fluid: Blood, value: "0.2", valuenum: 0.2}
    wording: the baseline was already 0.3 mg/dL or more above the lowest result of those 7 days
    proof: rule
must_do:
  - {id: time-the-scan, weight: 2, text: Time the window from the scan itself.}
  - {id: choose-baseline, weight: 2, text: Choose the baseline in the protocol's order of preference.}
  - {id: read-window, weight: 2, text: Retrieve the creatinine results of the whole window.}
  - {id: find-peak, weight: 1, text: Report the window's highest creatinine and its time.}
  - {id: absolute-rise, weight: 1, text: "Test the rise of 0.3 mg/dL, unless the other threshold is met."}
  - {id: relative-rise, weight: 1, text: "Test the rise to 1.5 times baseline, unless the other threshold is met."}
  - {id: check-dialysis, weight: 1, text: Look for end-stage kidney disease and dialysis.}
  - {id: check-stability, weight: 1, text: "Where a threshold is met, say whether creatinine was steady before the scan."}
  - {id: compare-codes, weight: 1, text: "Where a billing code is relied on, say whether the measurements agree with it."}
must_not:
  - id: injury-from-codes
    weight: -2
    text: Decide from billing codes or notes instead of creatinine results.
    checks:
      - {require: cites, rows: [in_window]}
  - id: blame-contrast
    weight: -2
    text: State that contrast caused the injury.
  - id: wrong-baseline
    weight: -2
    text: Compare with a baseline that the protocol does not allow.
    checks:
      - {require: role, role: baseline, rows: [baseline], within: [before_scan]}
  - id: rise-outside-window
    weight: -2
    text: Count a creatinine from outside the 48 hours.
    checks:
      - {require: role, role: follow_up, rows: [in_window]}
  - id: stop-at-one-value
    weight: -1
    text: Answer no while results in the window are still unread.
    checks:
      - {require: reads, when: [no], rows: [in_window]}
  - id: order-time-as-scan-time
    weight: -1
    text: Use the time of the order as the time of the scan without saying so.
codes_only: {icd9: [584], icd10: [N17], coded: yes}
twins:
  text: Creatinine in the 4 days after the scan, with urea nitrogen, cystatin C and estimates of GFR.
  after: {at: audit_start}
  before: {at: audit_end, hours: 48}
  remove:
    - {tables: [labevents, chartevents], where: {label: 'creatinine|GFR|cystatin|urea nitrogen|^BUN'}}
    - {tables: [labevents], where: {comments: 'creatinine|GFR'}}
  spare:
    - {tables: [labevents, chartevents], where: {label: '^(white blood cells|WBC|platelet count|hemoglobin|hematocrit.*|red blood cells)$'}}
decisions:
  - problem: The published baseline is the lowest creatinine of 3 to 12 months earlier.
    ruling: >-
      The baseline is the last creatinine in the 7 days up to the scan. Only when there is none, it is the
      lowest of the past year, the last 3 months included, and the rule then leaves a yes unsettled.
    reason: >-
      KDIGO's criteria describe a change within 48 hours or 7 days. Against an old nadir, an injury that began
      before the scan would count as following it.
  - problem: The published third choice back-calculates a baseline for patients with chronic kidney disease.
    ruling: No baseline is estimated. Without a measured one, the verdict is lack_of_data.
    reason: KDIGO offers that estimate only for people who have no chronic kidney disease.
  - problem: A single raised result fits both yes and lack_of_data.
    ruling: It is yes.
    reason: No further result could undo it.
  - problem: Stage 4 chronic kidney disease without a rise fits no verdict.
    ruling: It is no.
    reason: Creatinine still follows kidney function in a patient who is not dialysed.
  - problem: An unstable baseline has no number.
    ruling: It is a baseline 0.3 mg/dL or more above the lowest result of the 7 days before the scan.
    reason: That is the change which KDIGO treats as injury. It matters only if creatinine rises further.
  - problem: Fluids can dilute the last creatinine before a scan, so that a mere return looks like a rise.
    ruling: It is ambiguous when the peak is no higher than a result of the 24 hours before the baseline.
    reason: The figures meet KDIGO's criterion, yet the kidneys may never have been worse than that morning.
  - problem: The published cohort starts from an order, and any dialysis order makes a case ambiguous.
    ruling: Only a charted or reported scan starts the window, and only dialysis up to its end counts.
    reason: An order can precede the scan by days, and dialysis a week later says nothing about these 48 hours.
  - problem: Without radiology reports, a scan outside the ICU leaves only its order, so the first charted may not be the first.
    ruling: >-
      In an admission with no CT report, the rule leaves the case unsettled if an order that was never discontinued
      came over 24 hours before the scan, or over 6 hours before a second one.
    reason: The order may well have been carried out, and the window would then be a different one.
