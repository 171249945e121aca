gout_flare:
  title: "[Gout flare|Acute gout|Swollen knee]"
  weight: 2
  history: [GOUT]
  about: [infection]
  age: [45, 120]
  alert: true
  unless: "knee|gout|dialysis"
  values: {side: right, ml: [15, 40]}
  operations: [[8, ARTHROCENTESIS]]
  courses: [[11, 50, [Colchicine, 0.6, mg, PO/NG, DAILY]]]
  notes:
    - [8.5, procedure, "[Consent obtained and time-out done|After consent and a time-out|Site marked, consent signed]. The $side knee was [entered from the lateral side|tapped under sterile conditions|aspirated with an 18-gauge needle], [yielding|with return of|giving] $ml mL of cloudy yellow fluid. [Needle-shaped crystals were seen at the bedside|Urate crystals on our own microscopy|Negatively birefringent crystals seen]. [No complications|Tolerated well|Dressing applied].", Arthrocentesis]
    - [29, consult, "[Acute gout of the $side knee|Crystal-proven flare|Monoarticular gout], [set off by acute illness|common in hospital|as {he} has had in the foot before]. [A septic joint is unlikely given the response|Infection is not suspected|Already improving]. [Two or three days of colchicine will do|Would not inject the joint|Keep the course short]. [Do not interrupt urate-lowering treatment|A urate level now would mislead|Target urate under 6 later].", Rheumatology]
  plan:
    1: "[The $side knee is warm with an effusion|Hot, swollen $side knee|New $side knee effusion]. [Has had gout before|Likely gout|Crystal disease is likeliest], [but tap to be sure|but a septic joint must be excluded|aspirate before treating]."
    25: "[Urate crystals on the tap|Crystal-proven|Tap confirmed gout]. [Colchicine daily|On colchicine|Continue colchicine], [no NSAIDs|ice|weight bearing as tolerated]."
    49: "[Much better|Walking on it|Effusion nearly gone]. [Colchicine finished|Short course complete|No more colchicine]."
  summary: "The $side knee [became hot and swollen|flared|developed an effusion], and [aspiration showed urate crystals|$ml mL was drawn off, with urate crystals|a tap confirmed gout]. [It settled with colchicine|A short course of colchicine was given|Colchicine worked within two days]."
  transitional: "[Uric acid once the flare has passed|Check urate in a month|Review urate-lowering treatment]."
pressure_injury:
  title: "[Sacral pressure injury|Pressure ulcer|Skin breakdown]"
  condition: PRESSURE_ULCER
  place: icu
  verifiable: true
  age: [55, 120]
  values: {long: [1.5, 3.0], wide: [0.8, 1.4]}
  orders: [[6, Consults, Wound/Ostomy]]
  notes:
    - [5, nursing, "[Open area on the sacrum found on turning|Shallow sacral ulcer seen at bath|New break in the skin over the sacrum], $long x $wide cm, [pink base|no slough|no drainage]. [Foam dressing on|Mepilex applied|Offloaded], [turning q2h|wound nurse asked to see|air mattress ordered]."]
    - [29, consult, "[Partial-thickness loss over the sacrum|Stage 2 sacral injury|Shallow open ulcer at the sacrum], $long x $wide cm, [edges attached|no undermining|surrounding skin blanches]. [Cleanse and cover with bordered foam every 3 days|Silicone foam, changed twice weekly|Barrier film and foam]. [Low air loss bed|Limit sitting to an hour|Wedge for turns].", Wound care]
  plan:
    25: "Stage 2, $long x $wide cm, [not documented on admission|first seen yesterday|unclear if present on arrival]. [Offload, foam dressing|Turn every two hours|Wound care following]."
  summary: "A stage 2 [sacral ulcer|injury over the sacrum|sacral wound] [was found in the ICU|was first noted in the unit|appeared while in intensive care]. [Whether it was there on arrival is not recorded|The admission skin check does not mention it|It is counted as hospital-acquired]. [It stayed shallow and clean|It needed only dressings|Debridement was not needed]."
  transitional: "[Change the sacral foam dressing every 3 days|Wound care to the sacrum|Check the sacrum at each visit]."
rash:
  title: "[Rash|Contact dermatitis|Itchy rash]"
  weight: 0.15
  condition: DERMATITIS
  verifiable: true
  unless: "rash|allerg|hives"
  courses: [[5, 48, [Triamcinolone Acetonide 0.1% Cream, 1, Appl, TP, BID]]]
  notes: [[0.5, nursing, "[Red squares under the telemetry leads|Raised red patches where the electrodes sit|Rash on the chest at the lead sites], [no hives elsewhere|no swelling of the lips|skin intact]. [Switched to sensitive-skin leads|Electrodes changed|Team told]."]]
  plan:
    1: "[Sharply outlined, under the electrodes|Confined to the lead sites|Geometric patches on the chest]. [Contact, not a drug eruption|No mucosal involvement|Does not look like a drug reaction]. [Triamcinolone|Topical steroid|Cream twice a day], [no drug changes|nothing to stop|continue all medications]."
    49: "[Fading|Nearly gone|Much improved]. [Stop the cream|No more treatment|Keep the sensitive-skin leads]."
  summary: "[A rash appeared under the electrodes|Patches came up at the telemetry sites|The chest broke out where the leads sat]. [A drug reaction was considered, but the outline showed it to be contact|It was not a drug eruption, and no medication was stopped for it|No drug was to blame]. [It faded with triamcinolone|Triamcinolone cleared it|Treated with triamcinolone cream]."
deconditioning:
  title: "[Deconditioning|Mobility|Weakness]"
  weight: 0.4
  verifiable: true
  alert: true
  age: [58, 120]
  values: {feet: "40|60|75|100", later: "150|200|250"}
  orders: [[3, Consults, Physical Therapy]]
  notes:
    - [6, therapy, "[Walked|Managed|Ambulated] $feet feet with [a rolling walker|contact guard|one rest], [well below baseline|limited by fatigue|slow but steady]. [Will see daily|Stairs not yet tried|Out of bed for meals]."]
    - [30, therapy, "[Now|Today|Progressed to] $later feet [with supervision|and four stairs|without a rest]. [Exercises taught|Improving quickly|Tolerance is better]."]
  plan:
    25: "[$feet feet with PT yesterday|Weak after days in bed|Below baseline with therapy]. [Walk three times a day|Up to the chair for meals|PT following]."
  summary: "[Lost strength in bed|Was well below {his} usual mobility|Tired quickly at first], [and went from $feet to $later feet with therapy|but reached $later feet with physical therapy|improving to $later feet]."
icu_line:
  title: "[Access|Difficult access|Midline]"
  about: [procedures]
  place: icu
  unless: "central line|dialysis"
  values: {side: "left|right", tries: "two|three|four"}
  orders: [[4, IV therapy, IV access]]
  notes: [[6, procedure, "[Peripheral access failed after $tries attempts|No usable peripheral veins|Lost both peripheral IVs]. [Under ultrasound|With ultrasound guidance|Using sterile technique] a midline was placed in the $side basilic vein [on the first pass|without difficulty|in one attempt]. [Draws and flushes|Good blood return|Ready for use].", Midline insertion]]
  plan:
    25: "[Midline in the $side arm|Has a $side basilic midline|Midline since yesterday], [site clean|dressing intact|working well]. [Remove when no longer needed|Review the need daily|Not for vesicants]."
  summary: "[Peripheral veins were poor|After $tries failed attempts at an IV|IV access was difficult]; a midline was placed in the $side arm [under ultrasound|in the ICU|without complication]. [A central line was not needed for this|It gave no trouble|The site stayed clean]."
pending_result:
  title: "[Protein gap|Pending electrophoresis|Raised globulins]"
  about: [follow_up]
  age: [58, 120]
  weight: 0.4
  unless: "myeloma|lymphoma|cancer"
  orders: [[4, Lab, Send-out]]
  plan:
    1: "[Outside labs show a wide protein gap|A raised total protein in the PCP's records was never followed up|Globulins were high in clinic last year]. [Send SPEP and light chains|SPEP today|Electrophoresis sent out]."
    25: "[SPEP pending|Send-out still pending|Awaiting electrophoresis], [will not hold up discharge|takes about a week|PCP to follow]."
  summary: "[Noticed in outside records|Seen on earlier clinic tests|Found on reviewing old results]. Serum electrophoresis was sent, and [was still pending at discharge|had not come back|has no result yet]."
  transitional: "[PENDING: SPEP and free light chains|SPEP result is outstanding|Electrophoresis to be followed up]; [the discharging attending will forward it|PCP to review|refer to hematology if there is a spike]."
osteoporosis:
  title: "[Osteoporosis|Bone health|Low bone density]"
  history: [OSTEOPOROSIS]
  takes: [VITAMIN_D]
  sex: F
  age: [62, 120]
  carried: "[Continue vitamin D|Home vitamin D|Vitamin D daily]. [Yearly infusion is not due|Gets zoledronate in clinic|Nothing else needed here]."
  summary: "[Has yearly zoledronate in clinic|Treated with an annual infusion|On zoledronate since a low bone density scan]. [Vitamin D was continued|Vitamin D is unchanged|Stayed on vitamin D]."
  transitional: "[DXA is due|Bone density scan next year|Next zoledronate as scheduled]."
rheumatoid_arthritis:
  title: "[Rheumatoid arthritis|RA|Seropositive RA]"
  weight: 0.3
  history: [RHEUMATOID_ARTHRITIS]
  takes: [[Hydroxychloroquine Sulfate, 200, mg, PO/NG, BID]]
  age: [35, 120]
  carried: "[No active synovitis|Quiet|Not flaring]. [Continue hydroxychloroquine|Home Plaquenil|Hydroxychloroquine BID]."
  summary: "[In remission|Quiet for some years|Well controlled] on hydroxychloroquine, [which was continued|and the dose is unchanged|which {he} kept taking]. [Methotrexate was stopped long ago for mouth ulcers|{He} has never needed a biologic|No steroids in the past year]."
  transitional: "[Retinal screening for hydroxychloroquine|Yearly eye exam on Plaquenil|Rheumatology as scheduled]."
