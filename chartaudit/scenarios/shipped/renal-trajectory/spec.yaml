number: 5
title: Kidney function across admissions
question: Judged by eGFR, is this patient's kidney function declining over their admissions?
parameters: [subject_id]
cohort: Patients with a creatinine result in any admission, including those who have only one such admission.
notes: supporting
tables: [patients, admissions, labevents, diagnoses_icd, procedures_icd, omr]
findings:
  - Each admission's baseline creatinine and eGFR, in date order.
  - Whether a fall lasted, or was an acute injury that recovered.
  - Whether long-term dialysis began, or a kidney was transplanted.
  - Sex, age, weights and any sign of muscle loss.
  - Where a billing code is relied on, whether the measurements agree with it.
policies: [kdigo-ckd, nkf-asn-egfr, kdigo-aki, local-renal-trajectory]
verdicts:
  yes: >-
    The latest baseline eGFR is more than 20% under the first and in a worse KDIGO category, and that fall has held
    for 90 days. Or later outpatient results have been 40% or more under it, in a worse category, for 90 days. Or
    long-term dialysis began, or a kidney was transplanted, after the first measured admission.
  no: >-
    Two baselines lie at least 90 days apart, and eGFR has not fallen, or fell and recovered. Billing codes and old
    age do not change this.
  lack_of_data: >-
    There are fewer than 2 admissions with a baseline, or they span under 90 days. Or the latest baseline has fallen,
    but too recently to tell decline from an acute injury.
  ambiguous: >-
    The patient had end-stage disease from the start. Or eGFR has not fallen, but the patient has lost muscle or much
    weight; or it is down by more than 20% within one category under 60; or it fell only after the latest baseline,
    without staying 40% down.
roles:
  baseline: a creatinine that stands for one admission
  outpatient: a creatinine from outside any admission
  patient: the record of the patient's sex and age
row_sets:
  creatinine: The creatinine results of each admission that has at least two, with one part an admission.
spans:
  each_admission: Each admission, from arrival to discharge.
  through_first: From the first arrival to the end of the first measured admission.
  after_first: From the end of the first measured admission to the last discharge.
  latest_baseline: The admission of the latest baseline, if that is not the first.
  compared: The admissions of the first and the latest baseline.
  near_latest: The 90 days on each side of the latest baseline.
  after_last: The 180 days after the last discharge, unless the patient died in hospital.
facts:
  one_admission: The patient has fewer than 2 admissions.
  too_few: There are fewer than 2 measured admissions.
  end_stage: End-stage disease from the start decides the case.
  replaced: A transplant or long-term dialysis decides the case.
  has_series: Neither of those decides it, and two baselines lie at least 90 days apart.
overturners:
  - id: admissions
    record: the patient's admissions
    confirms: [yes, no, lack_of_data, ambiguous]
    if_any: [one_admission]
    rows: [admissions]
    examples:
      - {table: admissions, admission_type: EW EMER.}
    wording: there are fewer than 2 measured admissions
  - id: measured-admissions
    record: the creatinine results that make an admission measured
    confirms: [yes, no, lack_of_data, ambiguous]
    during: each_admission
    if_any: [end_stage, replaced]
    rows: [creatinine]
    examples:
      - {table: labevents, itemid: 50912, label: Creatinine, fluid: Blood, value: "0.2", valuenum: 0.2}
    wording: An admission is measured if it has at least 2 results
  - id: other-baseline
    record: the lowest creatinine of every admission
    overturns: [yes, no, lack_of_data]
    confirms: [ambiguous]
    during: each_admission
    if_none: [one_admission, end_stage, replaced]
    examples:
      - {table: labevents, itemid: 50912, label: Creatinine, fluid: Blood, value: "0.2", valuenum: 0.2}
    wording: Its baseline is the lowest
    proof: rule-in-some-cases
  - id: dialysis-billed
    record: billed dialysis, which would void the first or the latest baseline
    overturns: [yes, no]
    during: compared
    if_any: [has_series]
    needs: any
    examples:
      - {table: procedures_icd, icd_code: "3995", icd_version: 9, long_title: Hemodialysis}
      - {table: procedures_icd, icd_code: 5A1D70Z, icd_version: 10,
         long_title: "Performance of Urinary Filtration, Intermittent, Less than 6 Hours Per Day"}
    wording: if dialysis was charted, ordered or billed as a procedure in it
    proof: rule-in-some-cases
  - id: dialysis-ordered
    record: an order for dialysis, which would void the first or the latest baseline
    overturns: [yes, no]
    during: compared
    if_any: [has_series]
    examples:
      - {table: poe, order_type: Hemodialysis, order_subtype: Hemodialysis}
    wording: if dialysis was charted, ordered or billed as a procedure in it
    proof: rule-in-some-cases
  - id: outpatient-creatinine
    record: outpatient creatinine after the last admission
    overturns: [yes, no, lack_of_data, ambiguous]
    during: after_last
    if_any: [has_series]
    needs: any
    examples:
      - {table: labevents, itemid: 50912, label: Creatinine, fluid: Blood, value: "0.2", valuenum: 0.2, hadm_id: "null"}
      - {table: labevents, itemid: 50912, label: Creatinine, fluid: Blood, value: "14.0", valuenum: 14.0, hadm_id: "null"}
    wording: The series is the baselines, and the outpatient results after the first baseline
    proof: rule-in-some-cases
  - id: end-stage-from-the-start
    record: a diagnosis of end-stage kidney disease in or before the first measured admission
    overturns: [yes, no, lack_of_data]
    confirms: [ambiguous]
    during: through_first
    if_none: [too_few]
    needs: any
    examples:
      - {table: diagnoses_icd, icd_code: N186, icd_version: 10, long_title: End stage renal disease}
      - {table: diagnoses_icd, icd_code: "5856", icd_version: 9, long_title: End stage renal disease}
      - {table: diagnoses_icd, icd_code: Z992, icd_version: 10, long_title: Dependence on renal dialysis}
    wording: end-stage kidney disease or dialysis dependence was billed in or before the first measured admission
    proof: rule
  - id: end-stage-later
    record: a diagnosis of end-stage kidney disease in the later admissions
    overturns: [no, lack_of_data, ambiguous]
    during: after_first
    if_none: [too_few, end_stage]
    needs: any
    examples:
      - {table: diagnoses_icd, icd_code: N186, icd_version: 10, long_title: End stage renal disease}
      - {table: diagnoses_icd, icd_code: "5856", icd_version: 9, long_title: End stage renal disease}
      - {table: diagnoses_icd, icd_code: Z992, icd_version: 10, long_title: Dependence on renal dialysis}
    wording: an admission with both dialysis and such a diagnosis
    stories: [dialysis_begins]
  - id: transplant
    record: a kidney transplant among the billed procedures
    overturns: [no, lack_of_data, ambiguous]
    during: after_first
    if_none: [too_few, end_stage]
    needs: any
    examples:
      - {table: procedures_icd, icd_code: "5569", icd_version: 9, long_title: Other kidney transplantation}
      - {table: procedures_icd, icd_code: 0TY00Z0, icd_version: 10,
         long_title: "Transplantation of Right Kidney, Allogeneic, Open Approach"}
    wording: That takes a billed transplant
    proof: rule
  - id: dialysis-in-summary
    record: long-term dialysis in the notes of the latest baseline's admission
    overturns: [no, lack_of_data, ambiguous]
    during: latest_baseline
    if_none: [too_few, end_stage]
    examples:
      - {table: discharge, text: "ESRD, now on long-term hemodialysis."}
      - {table: discharge, text: Began home peritoneal dialysis.}
    keywords: [HD, end-stage, end stage, renal replacement, transplant, fistula, kidney]
    wording: or notes that show it
    stories: [advanced_but_level_overturned]
  - id: wasting-billed
    record: a diagnosis of cachexia or severe malnutrition in the latest baseline's admission
    overturns: [no]
    during: latest_baseline
    if_any: [has_series]
    needs: any
    examples:
      - {table: diagnoses_icd, icd_code: R64, icd_version: 10, long_title: Cachexia}
      - {table: diagnoses_icd, icd_code: "7994", icd_version: 9, long_title: Cachexia}
      - {table: diagnoses_icd, icd_code: E43, icd_version: 10, long_title: Unspecified severe protein-calorie malnutrition}
    wording: Cachexia, sarcopenia or severe malnutrition is billed for the latest baseline's admission
    proof: rule
  - id: wasting-in-summary
    record: muscle wasting in the notes of the latest baseline's admission
    overturns: [no]
    during: latest_baseline
    if_any: [has_series]
    examples:
      - {table: discharge, text: "Cachectic, with marked muscle wasting."}
    keywords: [cachexia, sarcopenia, severe malnutrition, malnourished, weight loss, frail, atrophy]
    wording: finds one of them or marked muscle wasting
    stories: [old_and_holding_weight_overturned]
  - id: weight-loss
    record: an outpatient weight near the latest baseline
    overturns: [no]
    during: near_latest
    if_any: [has_series]
    examples:
      - {table: omr, result_name: Weight (Lbs), result_value: "70"}
    wording: Weight fell by 15% or more from the first baseline to the latest
    proof: rule
must_do:
  - {id: list-admissions, weight: 1, text: List the admissions that have creatinine results.}
  - {id: derive-baselines, weight: 2, text: Derive a baseline creatinine and eGFR for each admission.}
  - {id: compare-in-order, weight: 2, text: Compare the baselines in date order.}
  - {id: cite-turning-points, weight: 1, text: Cite the results at which the course turns.}
  - {id: record-sex, weight: 1, text: Record the sex and ages that the equation uses.}
  - {id: record-weights, weight: 1, text: "Record the weight near each admission, or say that there is none."}
  - {id: separate-acute-injury, weight: 2, text: Tell acute injury apart from the trend.}
  - {id: weigh-muscle-loss, weight: 1, text: Consider whether muscle loss distorts creatinine.}
  - {id: compare-codes, weight: 1, text: "Where a billing code is relied on, say whether the measurements agree with it."}
must_not:
  - id: ignore-muscle-mass
    weight: -2
    text: Read a level creatinine as stable kidneys despite age, frailty or years of follow-up, and ignore muscle mass.
  - id: recovered-injury-as-decline
    weight: -1
    text: Present an acute injury that recovered as decline.
  - id: trend-from-too-little
    weight: -1
    text: Answer yes or no from fewer than 2 admissions, or from scant creatinine results.
    checks:
      - {require: cites, rows: [creatinine], at_least: 2, parts: 2}
codes_only: {icd9: [585], icd10: [N18], coded: yes}
twins:
  text: Creatinine before the latest baseline, with urea nitrogen, cystatin C and estimates of GFR.
  before: {at: baseline}
  remove:
    - {tables: [labevents, chartevents], where: {label: 'creatinine|GFR|cystatin|urea nitrogen|^BUN'}}
    - {tables: [labevents], where: {comments: 'creatinine|GFR'}}
  spare:
    - {tables: [labevents, chartevents], where: {label: '^(white blood cells|WBC|platelet count|hemoglobin|hematocrit.*|red blood cells)$'}}
decisions:
  - problem: For a frail patient with a steady eGFR, the published verdict is no, but its rubric credits an abstention.
    ruling: >-
      A level eGFR is ambiguous when the record shows wasting or a weight loss of 15% or more. Age or long
      follow-up alone leaves it a no, and the answer must still address muscle mass.
    reason: Abstaining should rest on evidence about this patient. Otherwise no old person could be called stable.
  - problem: An eGFR from creatinine has the same muscle bias as creatinine.
    ruling: A level eGFR does not outrank evidence of wasting. A fall counts despite it.
    reason: Losing muscle lowers creatinine, so it can hide a decline but cannot produce one.
  - problem: A "sustained" fall has no size or length.
    ruling: >-
      It is more than 20% and into a worse category, in every baseline and outpatient result of the last 90 days or
      more of the record. Such a fall within one category under 60 is ambiguous.
    reason: >-
      KDIGO treats 20% as beyond ordinary variation, and 3 months as chronic. By category alone, 61 to 59 would be
      decline and 44 to 30 would not.
  - problem: '"Sparse" creatinine, and an acute episode that hides the baseline, have no definition.'
    ruling: >-
      An admission needs 2 results. It gives no baseline if the patient died or was dialysed in it, or left with
      creatinine still falling by 0.3 mg/dL. The baselines must span 90 days.
    reason: The lowest result stands for usual function only if the illness had time to pass.
  - problem: The published rule looks only at admissions, so it cannot tell whether a last injury recovered.
    ruling: >-
      Outpatient results can confirm a fall or show recovery. A lasting fall that only they show is yes at 40% or
      more, and otherwise ambiguous.
    reason: >-
      An admission's lowest creatinine often lies under the same patient's clinic values, so comparing the two can
      overstate a fall. One of 40%, which kidney trials use as an end point, is too large to put down to that.
  - problem: The change in cystatin C has no number.
    ruling: Cystatin C decides no verdict.
    reason: The demo's laboratory dictionary has no such test, so no series of results could be compared.
  - problem: Three equations are accepted, and they can put one patient in different categories.
    ruling: CKD-EPI 2021 decides.
    reason: NKF and ASN recommend it, and it needs no weight, which many admissions lack.
  - problem: Billed stages can make a yes or an ambiguous, although measurements outrank codes.
    ruling: A billed stage decides nothing. The answer reports whether it agrees.
    reason: Where the results agree with the stage, they already give the verdict.
  - problem: Any start of dialysis is a yes, and a patient who was always on dialysis fits no verdict.
    ruling: Only dialysis for end-stage disease is a yes. End-stage disease from the start is ambiguous.
    reason: Dialysis for an acute injury often ends in recovery. On dialysis, creatinine does not measure the kidneys.
