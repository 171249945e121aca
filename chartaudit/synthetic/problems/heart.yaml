new_fibrillation:
  title: "[New atrial fibrillation|AF with RVR|Paroxysmal AF]"
  weight: 6
  condition: ATRIAL_FIBRILLATION
  about: [anticoagulation, blood]
  age: [55, 120]
  unless: "fibrillation|sinus|shock|bleed|hemorrhage"
  values: {rate: [128, 152], hours: [3, 5]}
  vitals: [[15, 18.5, {heartrate: rate}]]
  orders: [[15.2, Cardiology, ECG], [27, Cardiology, Echo]]
  doses: [[15.5, [Metoprolol Tartrate, 5, mg, IV]], [16, [Metoprolol Tartrate, 5, mg, IV]]]
  courses: [[26.5, null, METOPROLOL_TARTRATE]]
  starts: [METOPROLOL_TARTRATE]
  notes:
    - [17, nursing, "[HR jumped to $rate, irregular|Tele alarmed for an irregular rate of $rate|Went into rapid AF, rate $rate]. [BP held|Pressure unchanged|MD at bedside]. [Lopressor 5 mg IV x2|IV metoprolol given twice|Two pushes of metoprolol] [with some effect|and rate is easing|per order]."]
    - [31, consult, "[First known episode of AF|Brief AF in acute illness|Self-limited AF], about $hours hours, now in sinus. [Agree with metoprolol|Continue low-dose metoprolol|Rate control alone]. [Would not anticoagulate for one provoked episode|We would defer anticoagulation until a monitor shows the burden|The benefit of anticoagulation is unclear here]; [event monitor at discharge|two-week patch monitor|see us with a monitor in a month].", Cardiology]
  plan:
    25: "[AF to $rate last evening|Rapid AF overnight, peak $rate|Irregular tachycardia to $rate, AF on ECG], [converted after IV metoprolol|back in sinus after $hours hours|broke overnight]. [Start metoprolol 25 BID, TTE|Oral metoprolol, echo, cardiology to see|Begin oral metoprolol]."
    49: "[In sinus since|No recurrence on telemetry|Remains in sinus]. Continue metoprolol. [No anticoagulation for now per cardiology|Anticoagulation deferred|Monitor as outpatient]."
  summary: "[One episode of rapid AF|Went into AF|Had a first run of AF] with rates to $rate, [lasting about $hours hours|which ended after $hours hours|converting within $hours hours] on IV metoprolol. [Cardiology advised against anticoagulation for a single provoked episode|Anticoagulation was deferred pending a monitor, on cardiology's advice|It was judged provoked, so no anticoagulant was begun]. [Discharged on|Leaves on|New medication is] metoprolol tartrate."
  transitional: "[Event monitor, then revisit anticoagulation|Decide on anticoagulation once the monitor is read|Cardiology to review the AF burden]."
demand_ischemia:
  title: "[Troponin elevation|Type 2 myocardial injury|Elevated troponin]"
  weight: 0.8
  condition: DEMAND_ISCHEMIA
  age: [55, 120]
  unless: "troponin|chest pain|stemi"
  values: {peak: "0.06|0.07|0.08|0.09|0.11", last: "0.03|0.04|0.05"}
  results: {TROPONIN_T: {0: peak, 7: last}}
  orders: [[1.5, Cardiology, ECG]]
  notes:
    - [30, consult, "[A small troponin leak|Low-level troponin|Troponin of $peak falling to $last] [during acute illness|without angina|with a nondiagnostic tracing]. [This is demand, not an acute coronary syndrome|We do not think a plaque has ruptured|Type 2 injury]. [Would not anticoagulate or catheterize|No invasive workup now|Treat the underlying illness]. [Stress test once {he} has recovered|Risk stratify as an outpatient|Happy to see {him} in clinic].", Cardiology]
  plan:
    1: "Troponin $peak, [sent for T wave flattening on telemetry|added on by the night team|checked for nonspecific ST changes]. [ECG has no territorial change|No ST elevation|Tracing much like the old one]. [Trend once more|Repeat this afternoon|Cycle to peak]."
    25: "[Peaked at $peak, then $last|Down to $last|Repeat $last]. [Demand, not plaque rupture|Supply-demand mismatch|Not ACS]. [Stop trending|No cath|Outpatient stress test]."
  summary: "Troponin T [peaked at|was|reached] $peak and fell to $last, [with no ischemic ECG change|with a nonspecific ECG|without regional ST change]. [This was felt to be demand from the acute illness|The team read it as demand rather than an acute coronary syndrome|An acute coronary syndrome was thought unlikely], [so catheterization was not pursued|and no specific treatment was given|and it was not treated as one]."
  transitional: "[Consider a stress test once recovered|Outpatient ischemic evaluation|Stress imaging when back to baseline]."
fluid_overload:
  title: "[Volume overload|Hypoxia from fluids|Iatrogenic overload]"
  weight: 4
  condition: FLUID_OVERLOAD
  about: [heart_failure, fluids]
  age: [55, 120]
  unless: "intubat|dialysis|pneumonia|respiratory failure|dehydrat"
  values: {sat: [89, 91], liters: [2.5, 4.5], out: [1.2, 2.1]}
  vitals: [[0, 7, {o2sat: sat, resprate: 24}]]
  images: [[1.5, CHEST_XRAY, new oxygen requirement, "[Mild interstitial edema|New vascular congestion|Mild pulmonary edema] [with small effusions|and trace effusions|without consolidation]."]]
  doses: [[2.5, [Furosemide, 20, mg, IV]]]
  notes: [[4, nursing, "[Sat $sat% on room air|Desatted to $sat%|SpO2 down to $sat%], [crackles at the bases|bibasilar crackles|fine crackles heard]. [2 L NC applied|Placed on 2 L|Oxygen started], [Lasix given with brisk output|good response to Lasix|diuresing after furosemide]."]]
  plan:
    1: "[New O2 need|Sat $sat% this morning|Mildly hypoxic], [about $liters L positive for the stay|up $liters L since admission|net positive $liters L]. [CXR and furosemide 20 IV|Stop maintenance fluid, Lasix 20 IV once|One dose of furosemide]."
    25: "[Out $out L, back on room air|Off oxygen after $out L of diuresis|Net negative $out L and breathing easily]. [No standing dose|Let {him} autodiurese|Goal even]."
  summary: "[Needed oxygen for part of a day|Desaturated to $sat%|Became mildly hypoxic] [after IV fluids|when $liters L positive|following resuscitation], with [edema on the film|congestion on chest X-ray|a wet chest film]. [One dose of furosemide was enough|It cleared with furosemide 20 mg IV|A single dose of Lasix resolved it]."
orthostasis:
  title: "[Orthostatic hypotension|Lightheadedness|Orthostasis]"
  weight: 4
  condition: ORTHOSTASIS
  history: [HYPERTENSION]
  alert: true
  age: [58, 120]
  about: [heart_failure, falls]
  values: {lying: [122, 138], standing: [88, 98]}
  holds: [4, null, [Doxazosin, 4, mg, PO, DAILY]]
  notes: [[5, therapy, "[Lightheaded on standing|Dizzy at the edge of the bed|Session cut short by dizziness]: systolic $lying lying, $standing standing. [Recovered once seated|Returned to bed, RN told|Settled within two minutes]."]]
  plan:
    25: "[Dropped from $lying to $standing with PT|Orthostatic with therapy yesterday|Symptomatic drop on standing]. [Doxazosin is the likely cause and is stopped|Stopped doxazosin|Doxazosin discontinued]. [Compression stockings|Rise slowly|Repeat orthostatics daily]."
    49: "[No symptoms on standing|Orthostatics negative|Walked without dizziness] off doxazosin. [Do not resume|Leave it off|Stays off the discharge list]."
  summary: "[Systolic pressure fell from $lying to $standing on standing|Was orthostatic with therapy, to $standing systolic|Had a symptomatic postural drop]. [Doxazosin was stopped on purpose and should not be resumed|Home doxazosin was discontinued for this reason|We took {him} off doxazosin], [and symptoms resolved|with no recurrence|after which {he} stood without trouble]."
  transitional: "[STOPPED doxazosin (orthostasis)|Doxazosin discontinued|No more doxazosin]; [recheck pressure lying and standing|choose another agent if BP rises|follow BP in clinic]."
high_pressure:
  title: "[Elevated blood pressure|Asymptomatic hypertension|High BP overnight]"
  about: [heart_failure, arteries]
  alert: true
  unless: "shock|hypotens|hemorrhage|stroke|bleed"
  values: {high: [178, 196], later: [138, 154]}
  vitals: [[16, 19, {sbp: high}]]
  notes: [[18, nursing, "[SBP $high on evening vitals|BP up, systolic $high on a manual cuff|Systolic $high, rechecked in both arms]. [Denies headache or vision change|No symptoms|Says {he} could not get comfortable]. [MD notified, no new orders|Covering MD aware, recheck only|Team wants a repeat after rest]."]]
  plan:
    25: "[SBP $high overnight|One reading of $high|Hypertensive to $high last night], [no symptoms|no sign of organ injury|exam unchanged], $later [on recheck|by morning|without treatment]. [No IV agents|Would not treat a number|Avoid as-needed antihypertensives]."
  summary: "Systolic pressure [reached|rose to|was once] $high [without symptoms|with no sign of organ injury|during a poor night]. [It was deliberately left untreated|No drug was given, as the risk of overshoot outweighed any benefit|The team chose to observe], and [it fell to $later|was $later by morning|it settled alone]."
  transitional: "[Recheck BP in clinic|Home BP log|Review pressure once recovered]."
hypertension:
  title: "[HTN|Hypertension|Essential hypertension]"
  history: [HYPERTENSION]
  takes: [AMLODIPINE]
  age: [40, 120]
  weight: 2
  unless: "hypotens|shock|pressor|stroke|heart failure|norepinephrine"
  carried: "[Continue amlodipine|Home amlodipine 5|Amlodipine as at home], [with hold parameters|hold for SBP under 100|no titration while acutely ill]."
  summary: "[Amlodipine was continued|Stayed on home amlodipine|No change was made to amlodipine]. [Home readings are said to be at goal|The dose was last raised a year ago|Titration is left to {his} PCP]."
diastolic_failure:
  title: "[HFpEF|Chronic diastolic heart failure|Diastolic HF]"
  weight: 6
  history: [DIASTOLIC_HEART_FAILURE]
  takes: [TORSEMIDE]
  about: [fluids, kidney]
  age: [62, 120]
  unless: "hypotens|shock|sepsis|overload"
  values: {ef: "55|60|65"}
  carried: "[Last EF $ef%|EF $ef% on an outside echo|Preserved EF]. [Continue torsemide 20|Home torsemide|Torsemide as at home], [daily weights|2 g sodium diet|strict I/O]."
  summary: "[LVEF was $ef% last year|An outside echo gave an EF of $ef%|EF $ef% when last measured]. [Not decompensated|No exacerbation this stay|Compensated]. [Torsemide was continued|Kept on home torsemide|The torsemide dose is unchanged]."
  transitional: "[Call for a gain of over 3 lb|Daily weights at home|Adjust torsemide to weight]."
coronary_disease:
  title: "[CAD|Coronary artery disease|CAD s/p stent]"
  weight: 4
  history: [CORONARY_DISEASE]
  takes: [ASPIRIN, ATORVASTATIN]
  about: [blood]
  age: [52, 120]
  unless: "chest p|no cardiac|no history of"
  values: {years: [3, 12], vessel: "LAD|RCA|circumflex"}
  carried: "[Stent to the $vessel $years years ago|Remote $vessel stent|Prior PCI]. [Continue aspirin and atorvastatin|Aspirin, statin|Home ASA and Lipitor]."
  summary: "[A stent was placed in the $vessel $years years ago|PCI to the $vessel $years years ago|Has an old $vessel stent], [with no angina since|and has been free of angina|and a second antiplatelet was stopped long ago]. [Aspirin and atorvastatin were continued|Continued aspirin and statin|Secondary prevention is unchanged]."
chronic_fibrillation:
  title: "[Atrial fibrillation|AF|Permanent AF]"
  weight: 6
  history: [ATRIAL_FIBRILLATION, ON_ANTICOAGULANT]
  takes: [APIXABAN, METOPROLOL_SUCCINATE]
  about: [procedures, falls]
  age: [64, 120]
  unless: "sinus|regular|shock|hypotens|bleed|surg|ectomy|puncture|replacement"
  carried: "[Rate control with metoprolol succinate|Continue Toprol|Home metoprolol]. [Apixaban 5 BID|Continue Eliquis|Anticoagulated with apixaban]."
  summary: "[Two cardioversions failed in the past|Managed by rate control for years|Followed by an outside cardiologist]. [Metoprolol and apixaban were continued|Stayed on apixaban and metoprolol succinate|Both home drugs go on], [and {he} meets no criteria for a lower dose|at the home doses|unchanged]."
