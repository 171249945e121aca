night_of_delirium:
  title: "[Delirium|Overnight confusion|Hospital delirium]"
  weight: 2.5
  condition: DELIRIUM
  age: [65, 120]
  place: ward
  about: [sedation]
  unless: "oriented|mental status|confus|ct head|mr head|fall"
  values: {thought: "at the airport|at work|in a hotel|at home", qtc: [418, 462]}
  doses: [[20.5, [QUEtiapine Fumarate, 12.5, mg, PO/NG]]]
  orders: [[20, Cardiology, ECG]]
  notes:
    - [21.5, nursing, "[Woke confused|Found climbing over the rail|Pulling at the IV and calling out], [thought {he} was $thought|insisting {he} is $thought|says {he} is $thought]. [Reorientation failed|Not redirectable|Could not be settled]; [Seroquel 12.5 given with effect|slept after quetiapine|calmer after one dose of quetiapine]. [Bed alarm on|Moved near the desk|Sitter requested]."]
    - [32, consult, "[Hyperactive delirium last night, now clearing|One night of delirium|Resolving delirium]. [Fully independent in money and medications before this, per {his} {proxy}|No memory trouble at baseline by report|No earlier episode is known]. [Illness, broken sleep and tethers are enough to explain it|Multifactorial|We found no single cause]. [Would image only for a focal sign or a fall|Further testing is not needed if it keeps improving|No scan unless it recurs]. [Out of bed for meals, and no night-time checks|Avoid anticholinergics|Keep days bright and nights quiet].", Geriatrics]
  plan:
    25: "[Agitated and disoriented overnight|Sundowned last night|Confused in the small hours], [inattentive this morning|cannot do the months backwards|still foggy]. [Nonfocal|No focal signs|Neuro exam symmetric]. QTc $qtc. [Lights on by day, no overnight vitals|Delirium precautions, avoid sedatives|Glasses on, {proxy} to visit]."
    49: "[Slept through, attentive today|Clear again|Back to baseline per {his} {proxy}]. [No standing antipsychotic|Continue precautions|No more quetiapine needed]."
  summary: "[One night of agitation and disorientation|Became confused for a night|Had a brief hyperactive delirium], [put down to illness and broken sleep|with a nonfocal exam|in an unfamiliar room]. [A single dose of quetiapine was given|Quetiapine was used once, for safety|It needed one dose of quetiapine]. [It cleared within a day, so no scan was done|{He} was back to baseline the next day|Further tests were not needed, as it resolved]."
  transitional: "[Cognitive screen once recovered|MoCA in 2-3 months|Delirium here; please test cognition later]."
withdrawal:
  title: "[Alcohol withdrawal|EtOH withdrawal|Alcohol use]"
  weight: 0.8
  history: [ALCOHOL_DEPENDENCE]
  about: [mental_state, social, liver]
  age: [25, 74]
  unless: "alcohol|drink|nursing home|dementia|intubat"
  values: {score: [12, 17], drinks: [5, 10]}
  doses: [[2, [Diazepam, 10, mg, PO/NG]], [6, [Diazepam, 10, mg, PO/NG]], [15, [Diazepam, 10, mg, PO/NG]]]
  notes: [[3, nursing, "CIWA $score for [tremor, sweats and anxiety|tremor and restlessness|sweating and shakes]. [Valium 10 mg given|Diazepam per protocol|Medicated per scale], [lower on recheck|with good effect|resting since]."]]
  plan:
    1: "[Tremulous and sweaty|CIWA $score this morning|Shaky, tongue fasciculations]. [{His} {proxy} reports|Collateral is|It now emerges that {he} has] about $drinks drinks a day. [Symptom-triggered diazepam|Diazepam for CIWA over 10|CIWA protocol]."
    25: "[Three doses yesterday, none since|Scores now under 8|Tremor much less]. [No seizure or hallucination|Uncomplicated|Space out the checks]."
    49: "[Out of withdrawal|Not scoring|Resolved]. [CIWA stopped|Off the scale|Counseled on cutting down]."
  summary: "[Drinks about $drinks a day|Daily intake is near $drinks drinks|Heavy daily drinking came to light], and [withdrew mildly|scored up to $score on CIWA|became tremulous in hospital]. [Diazepam was given for this, three doses in all|It took 30 mg of diazepam|Benzodiazepine was used for one day, for withdrawal only]. [There were no seizures|The course was uncomplicated|No DTs]."
  transitional: "[Revisit drinking|Offer treatment for alcohol use again|Ask about alcohol at each visit]."
fall:
  title: "[Fall|Inpatient fall|Unwitnessed fall]"
  weight: 4
  about: [falls, mental_state, anticoagulation]
  alert: true
  age: [60, 120]
  unless: "delirium|ct head"
  values: {side: "left|right"}
  images: [[22, CT_HEAD, "[unwitnessed fall|fall with head strike|fall in hospital]", "[No acute intracranial hemorrhage or fracture|No hemorrhage|No acute intracranial process]. [Small $side scalp swelling|Mild $side frontal soft tissue swelling|Age-related volume loss]."]]
  notes: [[21, nursing, "[Found sitting on the floor by the bed|Slipped on the way to the bathroom|Heard a thud and found {him} on the floor], [had not used the call bell|tangled in the IV tubing|in socks]. [Bumped the $side side of {his} head|Small lump on the $side forehead|Thinks {he} hit {his} head]. [MD examined, neuro checks started|Team at bedside|Assisted up by two], [bed alarm on|{proxy} called|report filed]."]]
  plan:
    25: "[Fell overnight going to the toilet|Mechanical fall last night|Tripped in the night], [with head strike|struck {his} head|minor head strike] and no LOC. [CT head negative|No bleed on CT|Scan is clear]. [Neuro checks for a day|Fall precautions, PT|Assist with all transfers]."
    49: "[Exam unchanged|No further falls|No headache]. [Bed alarm|Precautions continue|No repeat scan]."
  summary: "[Fell once at night|Had an unwitnessed fall|Slipped going to the bathroom] and [struck {his} head|bumped the $side forehead|hit {his} head lightly]. [Head CT showed no bleed|A non-contrast CT was negative|CT of the head was clear], and [the exam stayed normal|neuro checks were unremarkable|it was not repeated]."
family_meeting:
  title: "[Goals of care|Advance care planning|GOC]"
  weight: 2
  about: [goals_of_care]
  alert: true
  age: [66, 120]
  unless: "dnr|code status|full code|resuscitat|proxy"
  values: {minutes: "25|30|40|45", value: "staying in {his} own home|not being a burden|being able to get outdoors|keeping a clear mind"}
  notes: [[10, addendum, "[Met for $minutes minutes with|Sat down with|Family meeting with] the patient and {his} {proxy}. [What matters most is|{He} cares most about|{His} priority is] $value. [{He} would accept a short trial of a ventilator, but no tracheostomy|Wants everything tried if recovery is likely, and not otherwise|Would not want to be kept on machines for long]. [Remains full code|Full code for now|No limits today]."]]
  plan:
    25: "[Talked yesterday with {his} {proxy} present|Meeting held|Values reviewed yesterday]. [Full code, confirmed|Wishes to stay full code|Full code, with a time-limited trial if it came to that]. [Proxy form signed|{Proxy} named as agent|HCP paperwork done]."
  summary: "[The team met with {him} and {his} {proxy}|A family meeting was held|We sat down with {him} and {his} {proxy}] [about what {he} would want if {he} became sicker|to talk about the future|to go over {his} wishes]. {He} [values|puts first|spoke mostly of] $value, and [remains full code|chose to stay full code|wants resuscitation attempted], [but would not want prolonged life support|though not long-term ventilation|for a limited trial]."
sleeping_pill_stopped:
  title: "[Insomnia|Sleep|Deprescribing]"
  weight: 3
  history: [INSOMNIA]
  about: [mental_state, falls]
  alert: true
  age: [62, 120]
  holds: [5, null, [Zolpidem Tartrate, 5, mg, PO, QHS]]
  notes: [[5, pharmacy, "[Takes zolpidem nightly|Zolpidem is on the home list|Fill history shows monthly zolpidem], [which is a poor choice at this age|a Beers list drug|and reports morning grogginess]. [Recommend stopping|Suggest a trial off it|Advised discontinuation]; [patient is willing|team agrees|order stopped]."]]
  plan:
    25: "[Zolpidem stopped on pharmacy's advice|Off Ambien|First night without zolpidem], [slept fairly|some trouble dropping off|no rebound]. [Sleep hygiene|Cluster night care|Do not resume]."
  summary: "[Home zolpidem was stopped|Ambien was discontinued|We took {him} off zolpidem] [because of morning grogginess|given {his} age|as its risks outweigh the benefit], [with {his} agreement|and {he} slept adequately without it|and is left off the list on purpose]."
  transitional: "[STOPPED zolpidem|Please do not refill zolpidem|Zolpidem discontinued]; [consider CBT for insomnia|ask about sleep|avoid other hypnotics]."
oversedation:
  title: "[Somnolence after opioid|Oversedation|Opioid sensitivity]"
  weight: 3
  about: [sedation, vital_signs]
  place: ward
  age: [55, 120]
  values: {rate: [9, 11]}
  doses: [[14, [HYDROmorphone (Dilaudid), 1, mg, IV]]]
  notes: [[15.5, nursing, "[Hard to rouse after Dilaudid for back pain|Very drowsy after IV hydromorphone|Sleepy after 1 mg Dilaudid], RR $rate. [Woke to voice and touch|Roused with stimulation|Responded to a shake], [Narcan at bedside but not needed|MD came, no naloxone|watched on oximetry]."]]
  plan:
    25: "[Drowsy with RR $rate after 1 mg of hydromorphone|Oversedated last evening|Too sleepy after one IV dose], [recovered without naloxone|cleared in two hours|awake now]. [No more IV opioid|Heat and repositioning for the back|Halve any future dose]."
  summary: "[Became drowsy|Was hard to wake|Slowed to $rate breaths a minute] after one IV dose of hydromorphone for back pain. [Naloxone was not needed, as {he} roused to voice|{He} recovered with stimulation alone|It wore off under observation]. [The drug was not given again|It was not repeated|{He} should have lower doses in future]."
depression:
  title: "[Depression|Mood|Major depression]"
  weight: 0.9
  history: [DEPRESSION]
  takes: [SERTRALINE]
  unless: "overdose|suicid"
  carried: "[Continue sertraline|Home Zoloft|Sertraline 50 as at home]."
  summary: "[In remission for some years|Well controlled|Stable, and sees a counselor monthly]. [Sertraline was continued|No change to sertraline|Stayed on the home SSRI]."
neuropathy:
  title: "[Neuropathy|Peripheral neuropathy|Neuropathic pain]"
  weight: 3
  history: [NEUROPATHY]
  takes: [GABAPENTIN]
  about: [mental_state, kidney]
  age: [50, 120]
  carried: "[Continue gabapentin|Home gabapentin TID|Neurontin as at home], [hold if drowsy|watch for sedation|no increase]."
  summary: "[Burning in both feet for years|Longstanding, in a stocking pattern|Idiopathic, worked up in the past]. [Gabapentin was continued|The gabapentin dose is unchanged|Kept on gabapentin]."
cost_of_drugs:
  title: "[Medication costs|Access to medications|Insurance]"
  weight: 0.25
  about: [social, opioids]
  verifiable: true
  alert: true
  values: {dollars: "90|140|185|220"}
  orders: [[4, Consults, Social Work]]
  notes: [[8, social work, "[Worried about copays|Asked about help with drug costs|Raised the price of prescriptions], [about $dollars dollars a month|now $dollars dollars monthly|some $dollars dollars each month]. [Has not skipped doses so far|Has always filled them, by cutting back elsewhere|Has managed until now]. [Assistance application begun|Given the subsidy forms|Referred to financial counseling]."]]
  plan:
    25: "[Seen by social work about copays|Cost is a worry|SW following for drug costs]. [Prefer generics|Price any new drug first|Fill at the bedside before leaving]."
  summary: "{He} [is finding copays hard to meet|raised the cost of {his} prescriptions|pays about $dollars dollars a month for drugs], [though no doses have been missed|but has kept taking everything|and has so far filled them all]. Social work [began an assistance application|saw {him} about this|provided subsidy forms]."
