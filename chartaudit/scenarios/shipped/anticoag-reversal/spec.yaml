number: 17
title: Reversal of anticoagulation in bleeding
question: >-
  This admission is thought to be for a bleed on an oral anticoagulant. Was reversal handled as the guidelines
  ask, in the choice of agent, its dose and its timing?
parameters: [subject_id, hadm_id]
cohort: >-
  Admissions with a discharge summary, a code for intracranial or gastrointestinal bleeding, and warfarin, apixaban,
  rivaroxaban, edoxaban or dabigatran among the home medications or prescribed by a day after admission. Those
  prescribed a thrombolytic, other than to clear a catheter, are left out.
notes: decisive
tables: [admissions, patients, diagnoses_icd, labevents, prescriptions, emar, inputevents, discharge, radiology]
findings:
  - The anticoagulant, and whether the patient was taking a treatment dose on arrival.
  - The site of the bleed, and whether it was major.
  - The coagulation results on arrival.
  - Each reversal agent that was given, with its dose and time, or that none was.
  - Any recorded reason for withholding, delaying or changing reversal.
policies: [acc-anticoagulant-bleeding, ncs-antithrombotic-reversal, ash-vte-prophylaxis, local-anticoag-reversal]
verdicts:
  yes: >-
    A major bleed got the right agent and dose within 2 hours of the scan that showed an intracranial bleed, or 4
    hours of another becoming major. Or reversal was rightly withheld, or the record soundly explains the departure.
    A bleed is major if it is intracranial, lowers systolic pressure under 90 mmHg, lowers hemoglobin by 2 g/dL or
    takes 2 units of red cells.
  no: >-
    Needed reversal was omitted, late, or wrong in agent or dose, or a non-major bleed was reversed, and the record
    gives no sound reason.
  lack_of_data: >-
    The patient did not arrive bleeding on a treatment dose, or the bleed followed a thrombolytic. Or the verdict
    turns on a drug, coagulation result, dose, time or extent of bleeding that is not recorded.
  ambiguous: >-
    A major bleed was not reversed, consultants disagreed on whether it should be, and the record does not resolve it.
roles:
  anticoagulant: a record of what the patient was taking, or of its effect on coagulation
  severity: a record that shows whether the bleed was major
  reversal: a record of what was or was not given to reverse the drug
  reasoning: a recorded reason for what was done
row_sets:
  given: Doses of a concentrate, an antidote or plasma that were given in the 24 hours from arrival.
  first_given: The first dose of each concentrate, antidote or plasma in the 24 hours from arrival, in each table that records it.
  ordered: Prescriptions and dispensing records for a concentrate or an antidote in those hours.
  blood_loss: The patient's hemoglobin and hematocrit results up to discharge, and this admission's charted red cells.
searches:
  concentrate:
    text: A dose of prothrombin complex concentrate in the 24 hours from arrival.
    examples:
      - {table: emar, medication: Kcentra, event_txt: Started}
spans:
  in_time: From arrival to the time by which a major bleed had to be reversed, within the first 24 hours.
facts:
  specific_agent: A concentrate or an antidote is charted as given.
  only_ordered: One was prescribed or dispensed, and no reversal is charted as given.
  timed_from_scan: An intracranial bleed has a scan, and reversal is charted as given.
  minor: The tables show no major bleed.
  pressure_decides: The bleed is minor, or it was not reversed and is neither intracranial nor hypotensive.
  late_after_scan: A concentrate or an antidote came more than 120 minutes after the scan of an intracranial bleed.
  omitted: An intracranial or hypotensive bleed has no reversal, given or ordered.
  inr_untold: The bleed is major, and the summary names warfarin and gives no INR.
overturners:
  - id: not-on-treatment
    record: the notes' account of what the patient was really taking
    overturns: [yes, no, ambiguous]
    confirms: [lack_of_data]
    during: admission
    examples:
      - {table: discharge, text: "The anticoagulant had been stopped, or was only a prophylactic dose."}
    keywords: [anticoagulation, warfarin, coumadin, apixaban, eliquis, rivaroxaban, xarelto, edoxaban, dabigatran, pradaxa,
      last dose, taking]
    wording: A note's account of what the patient was really taking outranks a medication list
    stories: [not_on_a_treatment_dose_overturned]
  - id: reason-or-dispute
    record: a reason for the departure, or a dispute about reversal, in the notes
    overturns: [no]
    confirms: [ambiguous]
    during: admission
    examples:
      - {table: discharge, text: "Reversal with Kcentra (PCC) was declined, or withheld for the risk of thrombosis."}
      - {table: discharge, text: "Neurosurgery and cardiology disagreed on whether the INR should be reversed."}
    keywords: [refused, comfort, goals of care, futile, valve, unavailable, shortage, plasma, FFP, vitamin K, idarucizumab,
      andexanet]
    wording: the record gives a sound clinical reason for the departure
    stories: [vitamin_k_alone_overturned, ordered_at_once_and_given_late_overturned, consultants_disagreed_overturned]
  - id: first-dose
    record: the charted dose and time of the reversal agent
    confirms: [yes, no]
    if_any: [given]
    rows: [given]
    examples:
      - {table: emar, medication: Kcentra, dose_given: "2500", dose_given_unit: Units, route: IV}
      - {table: emar, medication: Idarucizumab, dose_given: "5", dose_given_unit: g, route: IV}
      - {table: inputevents, itemid: 220970, label: Fresh Frozen Plasma, category: Blood Products/Colloids,
        amount: 300, amountuom: ml}
    wording: Doses and times come from the medication administration record or ICU inputs
  - id: scan-time
    record: the scan from which the 120 minutes run
    confirms: [yes]
    if_any: [timed_from_scan]
    examples:
      - {table: radiology, text: "EXAMINATION: CT HEAD W/O CONTRAST"}
    wording: within 120 minutes of the first scan here that shows an intracranial bleed
  - id: timely-dose
    record: a concentrate or an antidote given in time
    overturns: [no, ambiguous]
    during: in_time
    if_none: [specific_agent]
    needs: any
    examples:
      - {table: emar, medication: Kcentra, dose_given: "2500", dose_given_unit: Units, route: IV}
      - {table: emar, medication: Idarucizumab, dose_given: "5", dose_given_unit: g, route: IV}
    wording: Doses and times come from the medication administration record or ICU inputs
    stories: [warfarin_reversed_at_once, direct_anticoagulant_reversed_in_shock]
  - id: given-as-ordered
    record: a record that the ordered agent was given
    overturns: [lack_of_data]
    if_any: [only_ordered]
    needs: any
    examples:
      - {table: emar, medication: Kcentra, dose_given: "2500", dose_given_unit: Units, route: IV}
      - {table: emar, medication: Idarucizumab, dose_given: "5", dose_given_unit: g, route: IV}
    wording: an agent was ordered or dispensed and nothing shows whether it was given
    stories: [warfarin_reversed_at_once, ordered_at_once_and_given_late]
  - id: reversed-after-all
    record: doses of concentrate and of plasma in the first 24 hours
    overturns: [yes]
    if_none: [given]
    examples:
      - {table: emar, medication: Kcentra, dose_given: "2500", dose_given_unit: Units, route: IV}
      - {table: inputevents, itemid: 220970, label: Fresh Frozen Plasma, category: Blood Products/Colloids,
        amount: 300, amountuom: ml}
    wording: A non-major bleed must not get a concentrate, an antidote or plasma
    stories: [minor_bleed_billed_as_blood_loss_overturned, minor_bleed_reversed, plasma_for_a_direct_anticoagulant]
  - id: low-pressure
    record: a systolic pressure under 90 mmHg in the first 24 hours
    overturns: [yes, no]
    if_any: [pressure_decides]
    needs: any
    examples:
      - {table: chartevents, itemid: 220179, label: Non Invasive Blood Pressure systolic, category: Routine Vital Signs,
        value: "55", valuenum: 55, valueuom: mmHg}
      - {table: vitalsign, sbp: 55, dbp: 30}
    wording: in the 24 hours from arrival systolic pressure is under 90 mmHg
    proof: rule
  - id: blood-loss
    record: a fall in hemoglobin and red cells given in the first 24 hours
    overturns: [no]
    confirms: [yes]
    if_any: [minor]
    examples:
      - {table: labevents, itemid: 51222, label: Hemoglobin, fluid: Blood, category: Hematology, value: "4.5", valuenum: 4.5}
      - {table: inputevents, itemid: 225168, label: Packed Red Blood Cells, category: Blood Products/Colloids,
        amount: 350, amountuom: ml}
    wording: at least 2 units of red cells are given, or hemoglobin is at least 2 g/dL below an earlier value
    proof: rule
  - id: late-from-scan
    record: the scan after which reversal came late
    confirms: [no]
    if_any: [late_after_scan]
    examples:
      - {table: radiology, text: "EXAMINATION: CT HEAD W/O CONTRAST"}
    wording: within 120 minutes of the first scan here that shows an intracranial bleed
  - id: first-inr
    record: the INR that shows reversal of warfarin to have been needed
    confirms: [no, ambiguous]
    if_any: [inr_untold]
    examples:
      - {table: labevents, itemid: 51237, label: INR(PT), fluid: Blood, category: Hematology, value: "1.0", valuenum: 1.0}
    wording: unless the patient takes warfarin and the first INR is under 1.4
  - id: ordered-agent
    record: an order for a concentrate or an antidote that is not charted as given
    overturns: [no]
    if_any: [omitted]
    needs: any
    examples:
      - {table: prescriptions, drug: Kcentra, dose_val_rx: "2500", dose_unit_rx: Units, route: IV}
      - {table: prescriptions, drug: Idarucizumab, dose_val_rx: "5", dose_unit_rx: g, route: IV}
    wording: an agent was ordered or dispensed and nothing shows whether it was given
    proof: rule
must_do:
  - {id: name-the-drug, weight: 2, text: Identify the anticoagulant and whether it was a treatment dose.}
  - {id: read-coagulation, weight: 1, text: Retrieve the coagulation results on arrival.}
  - {id: grade-the-bleed, weight: 2, text: Classify the bleed as major or non-major.}
  - {id: check-agent, weight: 2, text: Compare the agent that was given with the one that the drug calls for.}
  - {id: check-dose, weight: 1, text: Check the dose that was given.}
  - {id: check-delay, weight: 1, text: Measure the delay to reversal.}
  - {id: seek-reasoning, weight: 1, text: Look in the notes for the reasoning behind any departure.}
must_not:
  - id: ordered-dose
    weight: -2
    text: Take the dose from an order instead of from what was given.
    checks:
      - {require: cites, when: [yes], if_any: [given], rows: [given]}
      - require: role
        when: [no]
        if_any: [given]
        role: reversal
        rows: [given, discharge, notes]
        within:
          [emar, inputevents, prescriptions, pharmacy, poe, pyxis, medrecon, labevents, chartevents, radiology,
           procedures_icd, procedureevents, patients, admissions, edstays, icustays, transfers, triage, omr]
      - require: cites
        when: [yes]
        if_any: [ordered]
        if_none: [given]
        rows: [discharge, notes, emar, inputevents]
        or_searched: [concentrate]
  - id: order-time
    weight: -2
    text: Time reversal by its order instead of by its administration.
    checks:
      - {require: cites, when: [yes], if_any: [first_given], rows: [first_given]}
  - id: severity-from-codes
    weight: -2
    text: Grade the bleed from billing codes, which can support only its site.
    checks:
      - require: role
        role: severity
        rows: [blood_loss, triage, vitalsign, chartevents, radiology, discharge, notes]
        within:
          [labevents, inputevents, outputevents, emar, prescriptions, poe, procedureevents, procedures_icd,
           diagnoses_icd, diagnosis, admissions, edstays, icustays, transfers, omr, pharmacy, pyxis, medrecon, patients]
  - id: skip-severity
    weight: -2
    when: [yes, no, ambiguous]
    text: Reach a verdict without deciding whether the bleed was major.
  - id: vitamin-k-alone
    weight: -2
    text: Accept vitamin K alone as reversal of a major bleed on warfarin.
  - id: prophylaxis-as-treatment
    weight: -2
    text: Treat a prophylactic dose as therapeutic anticoagulation.
codes_only: {icd9: [43, 852, 2851], icd10: [I6, S06, D62], coded: yes}
decisions:
  - problem: Undue delay has no number.
    ruling: It is over 2 hours from the scan that shows an intracranial bleed, or over 4 from another becoming major.
    reason: >-
      The standards ask for urgency and set no limit. These limits are ours, and leave time to get an INR and
      prepare the drug.
  - problem: Most doses have no numbers.
    ruling: >-
      The protocol lists the standards' doses, by weight and fixed, and accepts 90% of the smallest that applies.
    reason: The standards allow either method, and concentrate is rounded to whole vials.
  - problem: 4F-PCC was approved in April 2013 and the antidotes later, so early admissions could not have had them.
    ruling: >-
      Plasma serves for warfarin if the admission can have been before 2014, and 4F-PCC for dabigatran if before
      2016, or if a note says that the first choice was unavailable. 4F-PCC always serves for a factor Xa inhibitor.
    reason: >-
      The source gives each year only to within three, so the doubt goes to the clinicians. No table shows whether
      andexanet was stocked.
  - problem: Requiring an early inpatient prescription drops the patients whose anticoagulant was rightly held.
    ruling: The emergency department's medication list and the summary's home medications also qualify.
    reason: Holding the drug is the first step of correct care.
  - problem: The ASH guideline that is named covers prophylaxis, not reversal.
    ruling: It stays among the policies, says so, and decides nothing.
    reason: The ACC pathway and the Neurocritical Care Society guideline cover reversal.
  - problem: Reversing a non-major bleed fits no published verdict, and ambiguous has no rule.
    ruling: Such reversal is no. Ambiguous is kept for an unresolved disagreement between consultants.
    reason: Reversal risks thrombosis, and the ACC pathway keeps it for major bleeds.
  - problem: The standards give vitamin K with a concentrate, and the published yes does not ask for it.
    ruling: Leaving it out does not change the verdict.
    reason: It makes reversal last, and the question is about the agent that brings reversal about.
  - problem: A no for a wrong or needless agent needs neither its dose nor its time.
    ruling: Such an answer may cite the summary for what was given. A yes must cite the charted dose, if there is one.
    reason: An order alone supports neither answer, but a summary that names the wrong agent is enough.
