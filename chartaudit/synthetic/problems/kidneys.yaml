prerenal_injury:
  title: "[AKI|Acute kidney injury|Rising creatinine]"
  weight: 2.5
  condition: AKI
  unless: "creatinine|heart failure|cirrhosis|overload"
  values: {base: [0.7, 1.1], peak: [base, 0.5, 0.9], next: [peak, -0.3, -0.2], last: [base, 0.0, 0.1]}
  results: {CREATININE: {-24: base, 0: peak, 24: next, 48: last}}
  doses: [[4, LACTATED_RINGERS]]
  plan:
    1: "Cr [up to|has risen to|bumped to] $peak from $base. [Intake has been poor|Net negative yesterday|Looks dry on exam], so [likely prerenal|suspect volume depletion|favor a prerenal cause]. [1 L LR and recheck tomorrow|Fluid challenge today, bladder scan|Give a liter, avoid nephrotoxins]."
    25: "Cr $next [after fluid|this morning|and heading down], from $peak. [Urine output has picked up|Making good urine|Bladder scan was unremarkable]. [Hold off on renal US|No more fluid for now|Push oral intake]."
    49: "[Resolved|Back to baseline|Recovered], Cr $last. [Daily BMP|Dose drugs for normal clearance|No further workup]."
  notes: [[7, nursing, "[Urine dark and scant this morning|Low urine output, team aware|Concentrated urine]. [LR bolus given|1 L bolus infused|Fluid bolus completed], [lungs clear after|tolerated well|output better since]."]]
  summary: "Creatinine [rose|climbed|went] from $base to $peak [in the setting of poor intake|after a day of little oral intake|while net negative]. [It came down to $last with fluid|After a liter of LR it fell to $last|With volume it settled at $last], [which fits a prerenal cause|so imaging was not pursued|and nephrology was not needed]."
  transitional: "[Repeat BMP in a week|Please recheck creatinine at the first visit|Chemistry at follow-up]; [it peaked at $peak here|peak Cr was $peak|baseline is about $base]."
high_potassium:
  title: "[Hyperkalemia|High K|Elevated potassium]"
  weight: 0.4
  condition: HYPERKALEMIA
  about: [rhythm, glucose]
  unless: "potassium|kalemia"
  values: {base: [4.5, 4.9], peak: [6.0, 6.4], next: [5.0, 5.4], last: [4.2, 4.7]}
  results: {POTASSIUM: {-24: base, 0: peak, 6: next, 24: last}}
  orders: [[1.3, Cardiology, ECG]]
  doses: [[1.7, DEXTROSE_50], [1.8, INSULIN_REGULAR], [3, POLYSTYRENE]]
  plan:
    1: "K $peak [on morning labs|this AM|today], [not hemolyzed|sample not hemolyzed|a clean sample]. [ECG without peaked T waves|No ECG changes|QRS narrow, T waves unchanged]. [Insulin with D50, Kayexalate, recheck at midday|Shifted with insulin and dextrose, binder ordered|Temporize and repeat in a few hours]."
    25: "K $last, [from $peak|after shifting and a binder|no rebound]. [Low-potassium diet|Supplement shakes stopped|Follow on daily labs]."
  notes: [[3.5, nursing, "[Lab called with K $peak|Critical K of $peak read back to the lab|K $peak, MD notified]. [EKG done, D50 and 10 units regular insulin given|Insulin and dextrose pushed as ordered|Dextrose then IV insulin given]. [Fingersticks hourly after, none low|Sugars checked after and fine|No symptoms]."]]
  summary: "Potassium [reached|rose to|was found at] $peak [without ECG changes|with an unchanged ECG|and the tracing was benign]. [Treated with insulin, dextrose and a binder|Insulin with dextrose and polystyrene were given|It was shifted and bound], and [the repeat was $next|it fell to $next that day|came down to $last by the next morning]. [Put down to diet and supplements|No drug was to blame|It did not recur]."
low_potassium:
  title: "[Hypokalemia|Low K|Potassium repletion]"
  condition: HYPOKALEMIA
  verifiable: true
  unless: "potassium|kalemia|dialysis"
  values: {base: [3.6, 3.9], low: [2.8, 3.1], last: [3.7, 4.2]}
  results: {POTASSIUM: {-24: base, 0: low, 24: last}}
  doses: [[2.5, POTASSIUM_CHLORIDE], [7, POTASSIUM_CHLORIDE]]
  plan:
    1: "K $low, [likely poor intake|probably nutritional|no obvious losses]. [40 mEq twice today|Replete 80 mEq in two doses|Oral repletion], [and check Mg|keep Mg above 2|recheck in the morning]."
    25: "K $last [after repletion|today|and holding]. [Replete as needed|Sliding scale only|No standing supplement]."
  summary: "Potassium [fell to|dipped to|reached a low of] $low and [was repleted|corrected with two doses of potassium chloride|responded to repletion]. [It was $last the next day|The next morning's value was $last|Recheck was $last]."
low_sodium:
  title: "[Hyponatremia|Low sodium|Hypotonic hyponatremia]"
  weight: 0.7
  condition: HYPONATREMIA
  verifiable: true
  unless: "sodium|natremia"
  values: {base: [133, 136], low: [126, 129], next: [130, 132], last: [133, 136], limit: "1.2|1.5"}
  results: {SODIUM: {-24: base, 0: low, 24: next, 48: last}}
  orders: [[3, Nutrition, Diet Order]]
  notes:
    - [30, consult, "[Euvolemic hyponatremia|Hypotonic hyponatremia without edema|Mild hyponatremia], nadir $low, now $next. [The picture fits SIADH from the acute illness|Most consistent with inappropriate ADH|Water intake has outrun solute]. [Keep the $limit L restriction one more day|Continue restriction and encourage protein|Restriction alone should do]. [Aim for no more than 8 mEq a day|Hypertonic saline is not indicated|No role for a vaptan]. [Will sign off|Call if it falls again|No clinic visit needed].", Nephrology]
  plan:
    1: "Na $low from $base. [Euvolemic on exam|Neither dry nor edematous|Volume status looks even]; [suspect SIADH from acute illness|likely ADH from pain and nausea|probably too much free water]. [Restrict to $limit L|Limit free water to $limit L a day|Fluid restriction, $limit L]."
    25: "Na $next, [correcting at a safe rate|up appropriately|within the day's goal]. [Continue restriction|No salt tabs for now|Same plan]."
    49: "Na $last. [Liberalize fluids|Restriction lifted|Stop restricting and watch]."
  summary: "Sodium [drifted down to|fell to|reached a nadir of] $low, [thought to be SIADH of acute illness|most likely from excess free water|in a euvolemic patient]. [It rose to $last over two days|Two days later it was $last|It corrected gradually to $last]."
  transitional: "[Check sodium in 1-2 weeks|Repeat Na at follow-up|Sodium should be rechecked once] ([nadir|lowest|as low as] $low)."
high_sodium:
  title: "[Hypernatremia|Free water deficit|High sodium]"
  condition: HYPERNATREMIA
  place: icu
  verifiable: true
  about: [glucose, fluids]
  unless: "sodium|natremia|hemorrhage|stroke"
  values: {base: [142, 145], peak: [149, 153], last: [142, 145], deficit: [2.0, 3.4]}
  results: {SODIUM: {-24: base, 0: peak, 24: last}}
  doses: [[3, [5% Dextrose, 1000, mL, IV]], [13, [5% Dextrose, 1000, mL, IV]]]
  plan:
    1: "Na $peak, [deficit about $deficit L|water deficit roughly $deficit L|short some $deficit L of water]. [Little access to water|Insensible losses|Intake has been minimal]. [D5W today|Replace with D5W|Two liters of D5W over the day]."
    25: "Na $last. [D5W stopped|Deficit replaced|Keep up with free water]."
  summary: "Sodium [peaked at|rose to|climbed to] $peak in the ICU [from poor water intake|with insensible losses|while intake was limited], and [was $last a day later|came down to $last|corrected to $last] [with free water|on D5W|once water was replaced]."
low_magnesium:
  title: "[Hypomagnesemia|Electrolytes|Low Mg]"
  weight: 0.35
  condition: HYPOMAGNESEMIA
  verifiable: true
  values: {base: [1.7, 1.9], low: [1.2, 1.4], last: [1.9, 2.3]}
  results: {MAGNESIUM: {-24: base, 0: low, 24: last}}
  doses: [[2.5, [Magnesium Sulfate, 4, gm, IV]]]
  plan:
    1: "Mg $low. [4 g IV today|Replete IV|IV repletion, as oral causes loose stools]."
    25: "Mg $last [after repletion|today|on recheck]. [Follow daily|Replete as needed|No standing dose]."
  summary: "Magnesium [fell to|was as low as|dropped to] $low, [probably from poor intake|likely nutritional|with no clear losses]. [It was $last after 4 g IV|One IV dose brought it to $last|Repleted to $last]."
urinary_retention:
  title: "[Urinary retention|Retention|Acute urinary retention]"
  weight: 2
  condition: RETENTION
  age: [55, 120]
  sex: M
  place: ward
  unless: "dialysis|foley|catheter|renal disease"
  values: {ml: [620, 940], residual: [40, 140]}
  orders: [[16, General Care, Tubes/Drains]]
  courses: [[16.5, null, TAMSULOSIN]]
  starts: [TAMSULOSIN]
  notes:
    - [17, nursing, "[No void since early afternoon|Suprapubic fullness, unable to void|Voiding only dribbles]. Bladder scan $ml mL. [Foley placed per order|16 Fr catheter inserted without difficulty|MD aware, catheter in], [clear yellow return|relief at once|draining well]."]
    - [55, nursing, "[Foley out this morning|Catheter removed for voiding trial|Due to void after Foley removal], [voided|has since voided|passed urine twice]. PVR $residual mL."]
  plan:
    25: "[Retained $ml mL last night|Bladder scan $ml mL overnight|Could not void overnight], [Foley placed|now catheterized|catheter in]. [Likely prostate and bed rest|Immobility on top of a large prostate|No saddle anesthesia or leg weakness]. Tamsulosin started."
    49: "[Voiding trial, then follow residuals|Foley out, scan after voids|Trial without catheter]. Continue tamsulosin."
  summary: "[Retained|Was found to be retaining|Could not pass] $ml mL and [needed a Foley|was catheterized|had a catheter for a day and a half]. Tamsulosin [was started|is new|was added], and {he} [passed a voiding trial|voided well after removal|emptied adequately afterwards] (residual $residual mL)."
  transitional: "[New tamsulosin|Tamsulosin was started for retention|On tamsulosin now]; [refer to urology if symptoms return|review the need in a month|ask about stream and nocturia]."
chronic_kidney_disease:
  title: "[CKD|CKD stage 3|Chronic kidney disease]"
  weight: 2
  history: [CKD_3]
  age: [55, 120]
  unless: "creatinine|kidney|renal"
  carried: "[Stage 3, followed in clinic|Longstanding|Known stage 3]. [Renally dose medications|Avoid NSAIDs|Trend creatinine, avoid nephrotoxins]."
  summary: "[Stage 3, attributed to vascular disease|Longstanding and followed by {his} PCP|Known for some years, never biopsied]. [NSAIDs should be avoided|{He} knows to avoid NSAIDs|No nephrologist is involved so far]."
  transitional: "[Urine albumin is due|Consider a nephrology referral|Needs yearly urine protein] for CKD."
prostate:
  title: "[BPH|Prostatic hypertrophy|Enlarged prostate]"
  history: [PROSTATE]
  takes: [[Finasteride, 5, mg, PO, DAILY], TAMSULOSIN]
  age: [58, 120]
  sex: M
  carried: "[Continue tamsulosin and finasteride|Home tamsulosin, finasteride|On both home agents]. [Bladder scan if output drops|Avoid anticholinergics|Watch for retention]."
  summary: "[Nocturia twice a night at baseline|Symptoms are controlled at home|Had declined a TURP in the past]. [Tamsulosin and finasteride were continued|No change to tamsulosin or finasteride|Kept on both home drugs]."
