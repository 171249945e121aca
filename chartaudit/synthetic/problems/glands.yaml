low_glucose:
  title: "[Hypoglycemia|Low blood sugar|T2DM with hypoglycemia]"
  weight: 3
  history: [DIABETES_2]
  about: [mental_state]
  age: [45, 120]
  unless: "diabet|glucose"
  values: {base: [128, 170], low: [46, 59], after: [118, 164]}
  results: {GLUCOSE: {-24: base, 0: low, 2.2: after}}
  holds: [1, null, [GlipiZIDE, 10, mg, PO, DAILY]]
  doses: [[1.2, DEXTROSE_50]]
  notes:
    - [2.5, nursing, "[Lab called glucose $low|Morning glucose $low|Sugar $low on AM labs], [sweaty but awake|clammy|a little shaky]. [One amp D50 given|D50 pushed per protocol|Treated with IV dextrose], [recheck $after|up to $after|$after after]."]
    - [8, consult, "[Sulfonylurea hypoglycemia|Fasting glucose of $low on glipizide|A drug-induced low] [with reduced intake|while acutely ill|on little food]. [It can recur for a day, so check every 4 hours|Octreotide only if it recurs|Keep a snack at the bedside]. [We would stop glipizide for good|Glipizide should not go home with {him}|Do not rechallenge]; [an A1c goal under 8 is reasonable|tight control is not the aim|a DPP-4 inhibitor is an option later].", Endocrinology]
  plan:
    1: "Glucose $low, [on glipizide with poor intake|sulfonylurea while barely eating|from glipizide]. [Corrected with D50|Treated|Responded to dextrose]. [Stop glipizide|Glipizide discontinued|No more sulfonylurea], [fingersticks q4h|check overnight too|watch for a second dip]."
    25: "[No further lows|Has not recurred|Sugars acceptable] off glipizide. [Do not resume|Leave it off at discharge|PCP to pick an alternative]."
  summary: "[Glucose fell to|Had a morning glucose of|Dropped to] $low [on home glipizide while eating poorly|from glipizide and poor intake|on {his} sulfonylurea], and [was given dextrose|corrected with D50|recovered at once with dextrose]. Glipizide [was stopped and is intentionally not on the discharge list|has been discontinued|should not be restarted]."
  transitional: "[STOPPED glipizide (hypoglycemia)|Glipizide discontinued|Off glipizide]; [review sugars in two weeks|choose a safer agent if needed|A1c in 3 months]."
high_glucose:
  title: "[Hyperglycemia|Stress hyperglycemia|High sugars]"
  condition: HYPERGLYCEMIA
  about: [acid_base]
  verifiable: true
  unless: "diabet|glucose"
  values: {base: [124, 160], high: [232, 296], last: [122, 158]}
  results: {GLUCOSE: {-24: base, 0: high, 24: last}}
  doses: [[2.5, [Insulin, 6, UNIT, SC]], [7, [Insulin, 4, UNIT, SC]]]
  plan:
    1: "Glucose $high, [no known diabetes|not a diabetic|new for {him}]. [Not ketoacidosis|No Kussmaul breathing|Likely stress response]. [Correction doses, no drip|Subcutaneous correction only|Sliding scale]."
    25: "[Fasting $last|Down to $last|$last this morning]. [No basal needed|Stop fingersticks if it stays down|Screen as outpatient]."
  summary: "Glucose [reached|rose to|was once] $high [without known diabetes|under the stress of illness|with no history of diabetes]. [It needed only subcutaneous correction|Correction doses of insulin were enough|An infusion was not required], and [was $last the next day|fell to $last|came down to $last]."
  transitional: "[Screen for diabetes when well|A1c in 3 months|Fasting glucose at follow-up]."
sick_thyroid:
  title: "[Abnormal TSH|Thyroid tests|Raised TSH]"
  weight: 0.2
  verifiable: true
  unless: "thyroid|tsh"
  values: {tsh: [5.6, 8.9]}
  results: {TSH: {0: tsh}}
  plan:
    25: "TSH $tsh, [sent for fatigue|checked by the night team|added on yesterday]. [Hard to read in acute illness|Likely nonthyroidal illness|No goiter or other signs]. [Would not treat|No replacement|Repeat when well]."
  summary: "TSH was $tsh, [drawn during acute illness|which is hard to interpret while ill|mildly raised]. [Replacement was deliberately not started|It was left untreated|No treatment is warranted on one value]."
  transitional: "[Repeat TSH with free T4|Thyroid tests again|Recheck TSH] in [6 weeks|4-6 weeks|two months]."
diabetes:
  title: "[T2DM|Type 2 diabetes|Diabetes]"
  history: [DIABETES_2]
  about: [medication_lists]
  age: [40, 120]
  weight: 1.8
  unless: "diabet"
  values: {years: [4, 18]}
  carried: "[Oral agents on hold in hospital|No oral agents while inpatient|Holding home tablets]. [Fingersticks with correction scale|Sliding scale, goal 140-180|Carb-consistent diet when eating]."
  summary: "[Diagnosed $years years ago|Of $years years' standing|Known for $years years], [without known complications|with no retinopathy at the last check|and managed by {his} PCP]. [The outpatient plan is unchanged|No lasting change was made|Long-term management is left as it was]."
  transitional: "[Eye and foot exams are due|Yearly retinal exam is overdue|A1c in 3 months]."
hypothyroidism:
  title: "[Hypothyroidism|Thyroid|Hashimoto's]"
  history: [HYPOTHYROIDISM]
  takes: [LEVOTHYROXINE]
  unless: "thyroid|tsh"
  carried: "[Continue levothyroxine 75|Home Synthroid|Levothyroxine as at home]."
  summary: "[Levothyroxine was continued|Stayed on 75 mcg of levothyroxine|No change to levothyroxine]. [The dose has been stable for years|It was last adjusted two years ago|{His} PCP follows this]."
