unit_of_blood:
  title: "[Anemia|Acute on chronic anemia|Falling hemoglobin]"
  weight: 0.3
  condition: ANEMIA
  unless: "hemoglobin|transfus|jehovah"
  values: {base: [7.5, 8.0], low: [6.5, 6.9], next: [low, 1.0, 1.3], last: [next, -0.1, 0.3]}
  results: {HEMOGLOBIN: {-24: base, 0: low, 10: next, 24: last}}
  units: [4]
  notes: [[7, nursing, "[1 unit PRBC given|One unit of red cells infused|Transfused one unit] for Hgb $low, [consent in chart|two-RN check done|consent verified]. [No reaction|Tolerated without reaction|No rash or rigors]."]]
  plan:
    1: "Hgb $low from $base. [No melena or other overt loss|Nothing to suggest bleeding|Stool brown, no hematoma]; [phlebotomy and inflammation|likely marrow suppression and blood draws|probably dilution on a low baseline]. [Transfuse 1 unit|One unit, then a post-transfusion count|Consent and give one unit]."
    25: "[Appropriate bump to $next|Rose to $next after one unit|Post-transfusion $next], $last today. [Transfuse under 7|Threshold 7|Keep an active type and screen]."
  summary: "Hemoglobin [drifted|fell|slid] to $low [with no sign of bleeding|without overt blood loss|on a low baseline], [put down to inflammation and phlebotomy|likely from illness and repeated draws|with no evidence of hemolysis]. [One unit of red cells was given|{He} received a single unit|Transfused once], [with a rise to $next|and it held at $last|and needed no more]."
  transitional: "[CBC in one week|Repeat a blood count at follow-up|Anemia needs outpatient workup]."
low_platelets:
  title: "[Thrombocytopenia|Falling platelets|Low platelets]"
  condition: THROMBOCYTOPENIA
  verifiable: true
  about: [clots]
  unless: "platelet|cirrhosis"
  values: {base: [150, 176], low: [92, 118], next: [119, 130], last: [138, 170]}
  results: {PLATELETS: {-24: base, 0: low, 24: next, 48: last}}
  notes:
    - [31, consult, "[Platelets fell by about a third|A modest, early fall in platelets|Nadir $low, already $next]. [The smear shows no fragments or clumping|We reviewed the smear, which is bland|No blasts or schistocytes on our review]. [4T score is 2|HIT is unlikely on timing and depth|Low probability of HIT], [and an antibody test would only mislead|so we advise against PF4 testing|and no test is needed]. [Prophylaxis is safe above 50|No change in drugs|Daily counts].", Hematology]
  plan:
    1: "Plt $low from $base. [4T score is low|Too early for HIT|Timing is wrong for HIT], [so no antibody test|PF4 not sent|will not send PF4]. [Smear|Review the smear|Repeat in a citrate tube if lower]."
    25: "Plt $next. [No schistocytes or clumps|Smear bland|Smear unrevealing]. [Likely consumption in acute illness|Trend|No change in plan]."
    49: "[Recovering|Improving|Rebounding], $last."
  summary: "Platelets [fell|dropped|declined] from $base to $low, then [recovered to|rose to|rebounded to] $last. [HIT was considered, and dismissed on a low 4T score|The timing did not fit HIT, so testing was not needed|The pretest probability of HIT was low]. [Attributed to the acute illness|Most likely consumptive|No drug was implicated]."
anticoagulant_held:
  title: "[Hematuria|Gross hematuria on apixaban|Blood in the urine]"
  weight: 4
  condition: HEMATURIA
  history: [ATRIAL_FIBRILLATION, ON_ANTICOAGULANT]
  age: [62, 120]
  unless: "sinus|regular|dialysis|surg|ectomy|puncture|replacement"
  holds: [1, 50.5, APIXABAN]
  notes:
    - [2, nursing, "[Urine cherry red|Pink to red urine|Frank blood in the urine] [after a straight cath|since a difficult catheterization|after the catheter was tugged], [no clots|a few small clots|draining freely]. [Morning Eliquis held per MD|Apixaban not given, team aware|MD asked to hold apixaban]."]
    - [9, consult, "[Traumatic hematuria on apixaban|Gross hematuria after instrumentation|Urethral trauma while anticoagulated], [bladder not distended|no clot retention|emptying well]. [Irrigation is not needed|No three-way catheter for now|Observe]. [Reasonable to hold apixaban until the urine is clear|From our side apixaban can restart after a day of clear urine|Hold for about 48 hours]; [we would not reverse it|no reversal|no procedure is planned].", Urology]
  plan:
    1: "[Traumatic, after catheterization|Catheter trauma while anticoagulated|Started after instrumentation]. [Hold apixaban|Apixaban on hold|Pause Eliquis]; [no reversal for a minor bleed|not a major bleed, so no reversal|reversal is not warranted]."
    25: "[Urine now pink|Clearing|Light pink, no clots]. [Hold one more day|No bridging|Resume tomorrow if clear]."
    49: "[Urine clear|Resolved|Yellow urine for a day]. [Apixaban resumed|Back on apixaban|Restart Eliquis]."
  summary: "[Followed catheter trauma|Came on after a difficult catheterization|Traumatic]. Apixaban, [taken for AF|{his} AF anticoagulant|which {he} takes for atrial fibrillation], was [held for two days|paused for 48 hours|interrupted briefly] and [resumed once the urine cleared|restarted without recurrence|is back at the home dose]. [Reversal was not needed|No reversal agent was given, as the bleed was minor|It never needed irrigation]."
  transitional: "[Urinalysis in 4-6 weeks, and urology if blood persists|Repeat UA to confirm the hematuria has cleared|Cystoscopy if hematuria recurs]."
swollen_leg:
  title: "[Leg swelling|Asymmetric edema|Calf swelling]"
  weight: 0.25
  about: [clots]
  verifiable: true
  unless: "thromb|embol|cellulitis|leg |calf"
  values: {side: "left|right", cm: [2, 3], cyst: [2.4, 4.6]}
  images: [[6, LEG_ULTRASOUND, $side calf swelling, "[No deep venous thrombosis|No evidence of DVT in either leg|The deep veins are patent]. [A $cyst cm $side popliteal cyst|$cyst cm Baker cyst on the $side|Fluid collection of $cyst cm behind the $side knee, typical of a Baker cyst]."]]
  plan:
    1: "[The $side calf is $cm cm larger|New $side calf fullness|Swollen on the $side, not warm]. [Moderate Wells score|DVT is possible after days in bed|Needs a clot ruled out]; [D-dimer would not help in an inpatient, so ultrasound|straight to duplex|LENIs today]."
    25: "[Duplex negative|No DVT|Veins patent], [Baker cyst seen|a popliteal cyst explains it|cyst behind the knee]. [Elevate|No treatment|Compression as tolerated]."
  summary: "[DVT was considered|A clot was suspected|Thrombosis was a concern] when the $side calf swelled. Ultrasound [was negative|showed patent veins|found no thrombus], [and showed a $cyst cm Baker cyst|apart from a popliteal cyst|but for a cyst behind the knee]. [No treatment dose was called for|No further testing was needed|Managed with elevation]."
refused_injections:
  title: "[Declining injections|Refusal of prophylaxis|VTE prevention]"
  about: [clots]
  alert: true
  refused: [[2.5, ENOXAPARIN], [26.5, ENOXAPARIN]]
  notes: [[3.5, nursing, "[Refused Lovenox|Declined the enoxaparin shot|Would not take the injection], [says it stings too much|'no more needles'|says {he} is walking enough]. [Risks explained|Teaching done|Purpose reviewed], [MD aware|team paged|boots offered]."]]
  plan:
    25: "[Declines enoxaparin|Has been refusing Lovenox|Does not want the shots]. [Understands the risk of a clot and has capacity|We went over the risk, which {he} can repeat back|An informed choice]. [Boots and walks three times a day|Pneumatic boots instead|Ambulate with staff]."
  summary: "{He} [declined|refused|chose not to have] prophylactic enoxaparin [after the risks were explained|despite counseling|and understood the risk]. [Boots and walking were used instead|Mechanical prophylaxis was substituted|{He} agreed to walk the hall instead]."
iron_deficiency:
  title: "[Iron deficiency anemia|Microcytic anemia|Iron deficiency]"
  history: [IRON_DEFICIENCY]
  takes: [[Ferrous Sulfate, 325, mg, PO/NG, DAILY]]
  carried: "[Chronic|Known from clinic|Predates this illness]. [Continue oral iron|Home ferrous sulfate|Iron daily]; [transfuse under 7|limit blood draws|no indication for blood]."
  summary: "[Known before this admission|Diagnosed in clinic last year|Longstanding]. [Oral iron was continued|Stayed on ferrous sulfate|Iron goes on unchanged]. [Endoscopy has been advised|A source has not been sought yet|Celiac testing was negative in the past]."
  transitional: "[Colonoscopy for iron deficiency|Repeat ferritin in 3 months|Consider IV iron if counts do not rise]."
