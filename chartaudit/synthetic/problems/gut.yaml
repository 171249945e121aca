constipation:
  title: "[Constipation|No bowel movement|Bowel regimen]"
  condition: CONSTIPATION
  unless: "diarrhea|stool|ectomy|obstruct|melena|perforat"
  values: {days: [3, 5]}
  images: [[4, ABDOMEN_XRAY, "[distention|no bowel movement|abdominal fullness]", "[Large stool burden|Moderate fecal loading|Stool throughout the colon]. [No obstruction|No dilated small bowel|Nonobstructive gas pattern]."]]
  doses: [[8, [Magnesium Citrate, 300, mL, PO/NG]]]
  notes: [[15, nursing, "[Large formed BM this evening|Good result from mag citrate|Moved bowels twice], [abdomen softer|less distended|belly soft after]."]]
  plan:
    1: "[No BM for $days days|Last stool $days days ago|$days days without a stool], [mildly distended|soft but full|passing gas]. [KUB, then mag citrate|Film to exclude ileus, then escalate|Check a KUB first]."
    25: "[Stool only on KUB|No ileus on the film|Not obstructed], and [has now gone|good result yesterday|bowels open]. [No NG tube|Keep up the regimen|Mobilize]."
  summary: "[Went $days days without a stool|Became distended after $days days with no bowel movement|Was constipated from immobility]. [A film showed stool and no ileus|KUB excluded obstruction|There was no obstruction on X-ray], and [magnesium citrate worked|it resolved with magnesium citrate|one purge relieved it], [so no tube was needed|with no recurrence|without an enema]."
liver_tests:
  title: "[Transaminitis|Abnormal LFTs|Raised aminotransferases]"
  weight: 0.5
  condition: RAISED_TRANSAMINASES
  verifiable: true
  unless: "liver|hepat|chol|pancrea|lft"
  values: {peak: [118, 210], ast: [84, 116], last: [62, 98], later: [41, 60]}
  results: {ALT: {0: peak, 48: last}, AST: {0: ast, 48: later}}
  images: [[7, LIVER_ULTRASOUND, raised aminotransferases, "[Echogenic liver, in keeping with steatosis|Mild hepatic steatosis|Fatty liver]. [No biliary dilation|Normal ducts|Patent portal vein]."]]
  notes:
    - [31, consult, "[Mild hepatocellular injury|ALT of $peak|A modest rise in aminotransferases] [on a background of steatosis|with a fatty liver|with normal ducts]. [No stigmata of chronic disease|Nothing suggests cirrhosis|No sign of failure]. [No drug needs to be stopped at this level|Would not change any medication yet|Observation is enough]. [Call us if ALT passes 400|Serologies only if it persists|Repeat in a month].", Hepatology]
  plan:
    1: "ALT $peak, AST $ast. [Hepatocellular pattern|No RUQ tenderness|Not jaundiced]. [Drug effect or the acute illness|Reviewed the MAR for culprits|Likely medication-related]. [RUQ ultrasound|Image the liver|Ultrasound today]."
    25: "[Steatosis only on US|Ultrasound shows fat, normal ducts|No obstruction]. [Repeat tomorrow|Trend|Serologies only if rising]."
    49: "ALT [down to|now|has fallen to] $last. [Recheck as outpatient|No more inpatient workup|Stop daily checks]."
  summary: "ALT [rose to|was found to be|reached] $peak and [fell to|was down to|improved to] $last two days later. Ultrasound showed [steatosis|a fatty liver|fat and normal ducts]. [A drug effect was thought most likely|Attributed to the acute illness|No single cause was found]."
  transitional: "[LFTs in 2-4 weeks|Repeat liver tests|Recheck ALT], [with hepatitis serologies if still high|and work up if abnormal|to confirm recovery]."
malnutrition:
  title: "[Malnutrition|Nutrition|Poor intake]"
  weight: 0.6
  condition: MALNUTRITION
  age: [60, 120]
  alert: true
  verifiable: true
  unless: "obes|npo|bowel rest"
  values: {pounds: [7, 12], share: "a quarter|a third|half"}
  orders: [[3, Consults, Nutrition], [9, Nutrition, Diet Order]]
  notes: [[8, consult, "[Eating about $share of meals|Intake is near $share of needs|Finishes $share of each tray], and [reports losing|is down|has lost] $pounds lb [in three months|since the spring|this year]. [Meets criteria for moderate malnutrition|Moderate protein-calorie malnutrition|Mild loss of fat stores]. [Shakes three times a day|Supplements with meals|Liberalize the diet]; [tube feeding is not indicated|no need for a tube|weigh twice weekly].", Nutrition]]
  plan:
    25: "[Moderate, per nutrition|Dietitian has seen|Appreciate nutrition's advice]. [Supplements TID|Shakes with meals|Diet liberalized]."
  summary: "[Had lost $pounds lb before admission|Reported a loss of $pounds lb|Came in $pounds lb under {his} usual weight], and [the dietitian found moderate malnutrition|met criteria for moderate malnutrition|was eating $share of meals]. [Supplements were advised|Appetite was returning by the end|Tube feeding was not needed]."
  transitional: "[Follow weight|Weigh at each visit|Look further if weight keeps falling]."
swallowing:
  title: "[Dysphagia|Coughing with liquids|Swallow]"
  weight: 0.7
  condition: DYSPHAGIA
  age: [68, 120]
  place: ward
  verifiable: true
  unless: "swallow|aspirat|npo|bowel rest|obstruct"
  orders: [[4, Consults, Speech/Swallowing], [9, Nutrition, Diet Order]]
  notes:
    - [3.5, nursing, "[Coughing on thin liquids at breakfast|Wet voice after sips|Choked on water with pills]. [Tray held|Pills given in applesauce|Sat fully upright], [swallow evaluation requested|team told|speech paged]."]
    - [8, therapy, "Bedside swallow: [cough with thin liquids only|delayed swallow with thins|throat clearing on water]. [Soft solids and nectar-thick liquids|Thickened liquids, upright for meals|Ground diet with nectar liquids]. [Video study not needed yet|Will see again|Expect recovery with strength]."]
  plan:
    25: "[Mild, from weakness|Seen by speech|Likely deconditioning]. [Nectar-thick liquids|Modified diet|Aspiration precautions]."
  summary: "[Coughed on thin liquids|Had mild trouble with liquids|Was noted to choke on water], [thought due to general weakness|with no new focal finding|while deconditioned]. Speech therapy [advised thickened liquids|modified the diet|recommended nectar-thick fluids], [and a video study was not thought necessary|which {he} tolerated|and expects this to recover]."
  transitional: "[Repeat the swallow evaluation|Advance liquids with speech therapy|Reassess the diet] in [two weeks|1-2 weeks|a fortnight]."
nausea:
  title: "[Nausea|Vomiting|Nausea and vomiting]"
  weight: 0.4
  about: [bowels]
  alert: true
  verifiable: true
  unless: "vomit|nausea|emesis"
  values: {qtc: [478, 496]}
  orders: [[2, Cardiology, ECG]]
  doses: [[3, [Trimethobenzamide, 200, mg, IM]]]
  notes: [[3.5, nursing, "[Vomited once after morning pills|Nauseated, one small emesis|Retching before breakfast], [non-bloody|food contents only|bilious]. [Tigan given with relief|Better after Tigan|Kept crackers down later]."]]
  plan:
    1: "[One emesis, belly benign|Queasy after pills on an empty stomach|Nauseated, abdomen soft]. QTc $qtc, [so avoid ondansetron today|so Tigan rather than Zofran|hence trimethobenzamide]."
    25: "[Eating again|Resolved|No more vomiting]. [Pills with food|Advance diet|No imaging needed]."
  summary: "[Brief, and probably from pills on an empty stomach|Lasted one morning|A single episode with a benign abdomen]. [Trimethobenzamide was chosen|Tigan was used|It was treated with trimethobenzamide] [because the QT interval was borderline|to spare the QT interval|in view of a longish QT]."
reflux:
  title: "[GERD|Reflux|Barrett's and reflux]"
  weight: 0.6
  history: [REFLUX]
  takes: [OMEPRAZOLE]
  carried: "[Continue omeprazole|Home PPI|Omeprazole daily]."
  summary: "[Omeprazole was continued|Stayed on the home PPI|No change to omeprazole]. [A trial off it failed last year|Symptoms return whenever it is stopped|It is meant to be long-term]."
