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
