urinary_infection:
  title: "[UTI|Urinary tract infection|Cystitis]"
  weight: 2.5
  condition: UTI
  about: [screening]
  unless: "afebrile|infect|dialysis"
  cultures: [[1, URINE, [E_COLI], SUSCEPTIBLE_ROD, 47]]
  courses: [[3, 48, CEFEPIME], [51, 53, CEFTRIAXONE]]
  notes:
    - [2, nursing, "[Urine cloudy and foul|Cloudy urine, suprapubic tenderness|Winces with voiding, urine turbid]. [UA and culture sent before the first dose|Specimen sent|Culture collected]."]
    - [50, pharmacy, "[Urine E. coli is susceptible to ceftriaxone|Susceptibilities are back on the urine isolate|The isolate is resistant only to ampicillin]. [Recommend narrowing from cefepime|Cefepime is broader than needed|Suggest de-escalation]; [team agrees|accepted|order changed]."]
  plan:
    1: "[Suprapubic tenderness and cloudy urine|New urinary symptoms|Tender over the bladder]. [Culture, then cefepime as it is hospital-acquired|Cefepime pending culture|Cover broadly until the culture is back]."
    25: "[Gram-negative rods in the urine|Urine growing GNRs|Culture positive, speciation pending]. [Day 2 of cefepime|Continue cefepime|Narrow when able]."
    49: "E. coli, [susceptible to ceftriaxone|resistant to ampicillin only|nearly pan-sensitive]. [Narrowed to ceftriaxone to complete three days|Cefepime stopped, one dose of ceftriaxone finishes the course|Three days in all, the last as ceftriaxone]."
  summary: "[Developed in hospital|Arose during the stay|Symptoms began on the unit]. Cefepime was [started empirically|given at first|the empiric choice] and [narrowed to ceftriaxone|changed to ceftriaxone|stepped down to ceftriaxone] [once E. coli susceptibilities returned|on the day the culture finalized|when the urine grew a susceptible E. coli]. [Three days were completed|The course is finished|No more is needed]."
contaminant:
  title: "[Positive blood culture|GPCs in one set|Blood culture contaminant]"
  weight: 2
  unless: "afebrile|infect|fever"
  values: {fever: [100.6, 101.3]}
  vitals: [[0, 3, {temperature: fever}]]
  cultures: [[1, BLOOD, [COAGULASE_NEGATIVE_STAPH], null, 47], [1.4, BLOOD, [], null, 125]]
  courses: [[22, 48, VANCOMYCIN]]
  notes:
    - [22.5, nursing, "[Micro called|Lab phoned|Critical result]: [GPCs in clusters in one bottle|one of two sets is positive|gram-positive cocci in the aerobic bottle]. [MD notified, vanco hung|Vancomycin started|First dose of vancomycin up]."]
    - [48, consult, "[One of two sets with coagulase-negative staphylococci|A single positive set, skin flora|CoNS in one set], [with no hardware|no prosthetic valve or joint|and no recurrence of fever]. [This is a contaminant|True bacteremia is very unlikely|We would not treat it]. [Stop vancomycin|No more vancomycin|Discontinue treatment], [and reculture only for fever|no echo needed|no repeat cultures].", Infectious Diseases]
  plan:
    1: "[T $fever once|Single temperature of $fever|Spiked to $fever], [no localizing signs|lines look clean|no source on exam]. [Two sets sent, observe|Culture and watch|Hold treatment unless it recurs]."
    25: "[One of two sets with GPCs in clusters|GPCs in a single set|One bottle positive]. [Vancomycin until speciated|Covering with vancomycin|On vanc pending identification]."
    49: "[Coagulase-negative staph in one set only|CoNS, other set clear|Skin flora in a single set]. [Contaminant, vancomycin stopped|Off vancomycin|No further treatment]."
  summary: "[After one temperature of $fever|Cultured for a single fever, and|Following an isolated fever,] one of two sets grew coagulase-negative staphylococci. Vancomycin was [given for a day|started|used briefly] and [stopped when it was speciated|discontinued, as this was judged a contaminant|withdrawn since the other set stayed clear]."
bacteriuria:
  title: "[Asymptomatic bacteriuria|Positive urine culture|Bacteriuria]"
  about: [screening]
  alert: true
  age: [60, 120]
  unless: "dysuria|infect|dialysis"
  cultures: [[2, URINE, [KLEBSIELLA], SUSCEPTIBLE_ROD, 46]]
  notes: [[2.5, nursing, "[Urine has a strong odor|Urine cloudy|Sediment in the urine], [culture sent per covering MD|specimen sent|sample to lab]. [Denies burning|No urgency or pain|No complaints]."]]
  plan:
    49: "[Klebsiella in a urine sent for odor|Urine grew Klebsiella|Culture positive for Klebsiella], [but no symptoms|with no dysuria or urgency|and {he} feels nothing]. [Will not treat|Colonization|No indication to treat]."
  summary: "A urine culture [sent for odor|sent overnight|taken for cloudy urine] grew Klebsiella. [{He} had no urinary symptoms, so it was deliberately not treated|With no symptoms this is colonization, and nothing was given|Treatment was withheld because {he} had no symptoms]."
phlebitis:
  title: "[IV site phlebitis|Forearm redness|Infiltrated IV]"
  about: [infection]
  verifiable: true
  weight: 0.7
  values: {side: "left|right", cm: [3, 6]}
  orders: [[10, IV therapy, IV access]]
  notes: [[10.5, nursing, "[IV in the $side forearm red and firm|$cm cm of redness at the $side forearm IV|The $side arm IV is puffy and pink]. [Removed, tip intact|Line pulled|Discontinued and resited], [border marked|warm pack on|arm elevated]."]]
  plan:
    25: "[$cm cm of erythema at the old $side IV site|Old IV site is indurated|Red patch where the IV was], [no pus|no fluctuance|no streaking]. [Chemical irritation, warm compresses|Not infected|Warm packs and watch the border]."
  summary: "[A peripheral line in the $side forearm|The $side forearm IV|One IV site] [became inflamed and was removed|was pulled for redness|infiltrated]. [There was no purulence|It did not look infected|Cellulitis was thought unlikely], and it [faded with warm compresses|settled without treatment|was receding when last seen]."
thrush:
  title: "[Thrush|Oral candidiasis|White plaques]"
  condition: THRUSH
  weight: 0.6
  courses: [[4, 50, [Nystatin Oral Suspension, 5, mL, PO, QID]]]
  plan:
    1: "[White plaques on the tongue and palate|Patches that scrape off|Coated tongue with a red base]. [Nystatin four times a day|Start nystatin|Topical treatment is enough]."
    49: "[Cleared|Mouth is clean|Plaques gone]. [Stop nystatin|Nystatin finished|Mouth care only]."
  summary: "[Mild and limited to the mouth|Seen on the tongue and palate|Found on mouth care]. [Cleared with nystatin|Treated topically|A short course of nystatin was enough], [so fluconazole was not used|with no need for a systemic agent|and did not return]."
