lung_nodule:
  title: "[Pulmonary nodule|Incidental nodule|Lung nodule]"
  condition: NODULE
  about: [follow_up]
  verifiable: true
  age: [48, 85]
  unless: "cancer|metasta|nodule|pneumonia|ct chest|cta chest"
  values: {mm: [7, 9], lobe: "right upper|left upper|right middle"}
  images: [[5, CHEST_XRAY, "[cough|new cough|decreased breath sounds]", "[Possible $mm mm nodule|A nodular opacity of $mm mm|$mm mm rounded density] in the $lobe lobe. [Nonurgent chest CT is recommended|Recommend outpatient CT|CT is advised when the patient has recovered]."]]
  plan:
    25: "[$mm mm, $lobe lobe, on yesterday's film|Seen by chance on CXR|Radiology flagged a $mm mm opacity]. [CT can wait until after discharge|Outpatient CT|No inpatient CT, as it would change nothing now]. [Letter to PCP|Put in the summary|PCP emailed]."
  summary: "A chest film [showed|raised the question of|picked up] a $mm mm nodule in the $lobe lobe. [CT was not done here, as it is not urgent|CT was left for after recovery|Radiology advised an outpatient CT]. [The PCP was told|A letter was sent to {his} PCP|This has been passed on to primary care]."
  transitional: "[Chest CT|Non-contrast CT of the chest|CT] [within 6 weeks|in 4-8 weeks|within two months] for the $lobe lobe nodule."
atelectasis:
  title: "[Atelectasis|Low-grade temperature|Mild hypoxia]"
  weight: 2
  condition: ATELECTASIS
  about: [infection]
  unless: "pneumonia|intubat|afebrile|respiratory failure"
  values: {temp: [99.8, 100.3], sat: [91, 93], side: "left|right"}
  vitals: [[0, 6, {temperature: temp, o2sat: sat}]]
  images: [[3, CHEST_XRAY, "[low-grade temperature|desaturation|question of pneumonia]", "[Low volumes with $side basilar opacity|Linear opacity at the $side base|Streaky $side base opacity], [likely atelectasis|favoring atelectasis over pneumonia|probably atelectasis, though infection is not excluded]."]]
  notes: [[5, nursing, "[T $temp, sat $sat%|Sat $sat%, temp $temp|Low-grade $temp]. [Diminished at the bases|Shallow breaths|Poor inspiratory effort]. [Repositioned and sat up|Chest PT done|Deep breathing encouraged], [sats better after|with improvement|recheck improved]."]]
  plan:
    1: "[T $temp and sat $sat%|Sat drifted to $sat%|Borderline temperature], [no sputum|no new cough|quiet bases]. [CXR|Film today|Portable chest]; [hold off on treatment|no cultures unless febrile|sit up, pulmonary toilet]."
    25: "[Film favors atelectasis|Basilar atelectasis|Opacity is linear]. [Better with lung expansion|Resolved with sitting up|Not pneumonia clinically]."
  summary: "[A temperature of $temp and a saturation of $sat% led to a film|A film for mild hypoxia was taken|Chest X-ray was done for a low-grade temperature], with an opacity at the $side base. [Pneumonia was considered, but it cleared with lung expansion alone|This behaved as atelectasis and was not treated as pneumonia|It resolved in a day without treatment for infection]."
copd:
  title: "[COPD|Emphysema|Chronic obstructive lung disease]"
  weight: 3
  history: [COPD]
  takes: [[Tiotropium Bromide, 1, CAP, IH, DAILY]]
  about: [vital_signs]
  age: [55, 120]
  unless: "copd|never smok|nonsmok|asthma"
  values: {fev: [56, 74]}
  carried: "[No exacerbation|Not wheezing|At baseline]. [Continue tiotropium|Home Spiriva|Tiotropium daily]."
  summary: "[FEV1 was $fev% of predicted when last tested|Moderate, with an FEV1 of $fev%|Not on home oxygen]. [There was no exacerbation|It did not flare|Quiet during this stay], and [tiotropium was continued|the inhaler is unchanged|{he} stayed on tiotropium]."
sleep_apnea:
  title: "[OSA|Sleep apnea|Obstructive sleep apnea]"
  history: [SLEEP_APNEA]
  about: [life_support]
  age: [38, 82]
  values: {pressure: [8, 13]}
  carried: "[CPAP at night when able|Own CPAP, $pressure cm|Home CPAP at $pressure]. [Care with sedating drugs|Head of bed up|RT aware]."
  summary: "[Uses CPAP at $pressure cm at home|On CPAP for several years|Diagnosed by a sleep study, and treated with CPAP]. [The mask fits poorly|{He} finds the mask drying|The machine is old], [which the sleep clinic can address|and a refit was suggested|but the settings were left alone]."
  transitional: "[Sleep clinic for a mask refit|CPAP equipment review|Overdue at the sleep clinic]."
tobacco:
  title: "[Tobacco use|Smoking|Nicotine dependence]"
  history: [TOBACCO]
  age: [20, 74]
  alert: true
  unless: "smok|nursing home|tobacco"
  values: {packs: "half a pack|a pack|15 cigarettes"}
  carried: "[Smokes $packs a day|Current smoker, $packs daily|Smokes about $packs a day]. [Declines a patch|Patch offered and declined|Does not want replacement]."
  summary: "[Smokes $packs a day|Current smoker of $packs daily|Still smokes]. [Nicotine replacement was offered and declined|{He} was counseled, and turned down a patch|Varenicline and patches were offered, but {he} is not ready]."
  transitional: "[Ask again about quitting|Revisit smoking cessation|Quitline number given]."
