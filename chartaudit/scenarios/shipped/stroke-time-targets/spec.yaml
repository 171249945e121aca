number: 12
title: Time to reperfusion in ischemic stroke
question: >-
  In this admission for ischemic stroke, were thrombolysis and thrombectomy each delivered on time or properly
  withheld?
parameters: [subject_id, hadm_id, stay_id]
cohort: Admissions through the emergency department that are billed as cerebral infarction, with their earliest emergency stay.
notes: decisive
tables: [admissions, edstays, diagnoses_icd, emar, prescriptions, procedures_icd, discharge, radiology]
findings:
  - The time of arrival, and of onset or last known well.
  - The time from door to needle, or why no thrombolytic was given.
  - Whether a large vessel occlusion was suspected or shown.
  - If it was, the time from onset to puncture, or why there was no thrombectomy.
policies: [aha-asa-ischemic-stroke, aha-target-stroke, nice-stroke, local-stroke-time-targets]
verdicts:
  yes: >-
    Both parts hold. The thrombolytic was given within 60 minutes of arrival, or its delay or omission is excused.
    And there was no large vessel occlusion, or puncture came within 6 hours of onset (24 with favourable imaging),
    or its delay or omission is excused.
  no: An indicated thrombolytic or thrombectomy was late or omitted, with no clinical reason on record.
  lack_of_data: >-
    Neither part fails, but one cannot be judged: arrival, onset, eligibility or occlusion is unknown, or a treatment
    has only an order time or a billing date. Also when the stroke began after arrival.
  ambiguous: Neither part fails or is unknown, but the record gives conflicting accounts that lead to different verdicts.
roles:
  arrival: the record that times arrival
  onset: the time of onset or last known well
  needle: the record that times the thrombolytic dose
  occlusion: what shows or excludes a large vessel occlusion
  puncture: the record that times the arterial puncture
  reason: why a treatment was delayed or withheld
row_sets:
  arrival: The given emergency stay.
  doses: Systemic thrombolytic doses in eMAR or ICU inputs, in the first 24 hours.
  bolus: The first of them that is a bolus in eMAR.
  late_bolus: The same, where it missed the target.
  ordered_and_billed: Orders or dispensings of a systemic thrombolytic, where thrombolysis was billed too.
  billed_thrombectomy: A thrombectomy billed on the day of arrival or the next.
  billed: That, and thrombolysis billed on those days.
searches:
  dose:
    text: A thrombolytic dose in the first 24 hours.
    examples:
      - {table: emar, medication: Alteplase, event_txt: Administered}
spans:
  first_hour: The 60 minutes after arrival.
facts:
  treated: There is a summary, and a thrombolytic was given, ordered or billed.
  untimed: There is a summary, and a thrombolytic was ordered or billed that no table times.
  no_timely_dose: There is a summary, no table has a dose in time, and no code or keyword explains an omission.
  puncture_untold: A thrombectomy is billed, and the summary has no word for the puncture.
  untreated: There is a summary, which calls no treatment contraindicated, and no thrombolytic was given, ordered or billed.
overturners:
  - id: excuse
    record: the onset, or a reason for a delay or omission, in the notes
    overturns: [no, lack_of_data, ambiguous]
    during: admission
    examples:
      - {table: discharge, text: "Last known well the night before, so outside the window for tPA (alteplase)."}
      - {table: discharge, text: "Thrombolysis was contraindicated, and the patient was no candidate for thrombectomy."}
    keywords: [onset, LKW, last seen, tenecteplase, TNK, lysis, NIHSS]
    wording: It was late or withheld, and the record shows a contraindication or gives a sound clinical reason
    stories: [withheld_for_a_contraindication_overturned, delayed_to_lower_blood_pressure_overturned]
  - id: other-onset
    record: every account of onset in the notes
    overturns: [yes]
    during: admission
    examples:
      - {table: discharge, text: "By another account the onset was earlier, and symptoms began hours before the time last known well."}
    keywords: [LKW, last seen, witnessed, weakness, tPA, alteplase]
    wording: The record gives conflicting accounts, does not choose between them, and they lead to different verdicts
    stories: [two_accounts_of_onset_overturned, eligible_and_never_treated]
  - id: timely-dose
    record: a thrombolytic in eMAR within 60 minutes of arrival
    overturns: [no, lack_of_data, ambiguous]
    during: first_hour
    if_any: [no_timely_dose]
    rows: [bolus]
    examples:
      - {table: emar, medication: Alteplase, dose_due: "8.1", dose_given: "8.1", dose_given_unit: mg, route: IV}
    wording: The needle time is within 60 minutes of arrival
    proof: rule
    stories: [alteplase_in_time]
  - id: bolus
    record: the time of the thrombolytic bolus in eMAR
    overturns: [yes]
    if_any: [treated]
    rows: [bolus]
    examples:
      - {table: emar, medication: Alteplase, dose_due: "8.1", dose_given: "8.1", dose_given_unit: mg, route: IV}
    wording: Take it from the bolus in eMAR, and cite that entry whenever there is one
    stories: [alteplase_in_time_overturned]
  - id: any-timed-dose
    record: a timed thrombolytic dose in both eMAR and the ICU inputs
    overturns: [lack_of_data]
    if_any: [untimed]
    examples:
      - {table: emar, medication: Alteplase, dose_due: "8.1", dose_given: "8.1", dose_given_unit: mg, route: IV}
      - {table: inputevents, itemid: 221319, label: Alteplase (TPA), category: Medications, amount: 73, amountuom: mg}
    wording: Otherwise use the earliest time of administration in eMAR, ICU inputs or a note
    proof: rule
  - id: occlusion
    record: a large vessel occlusion in the report of the CT angiogram
    overturns: [yes, ambiguous]
    if_none: [billed_thrombectomy]
    examples:
      - {table: radiology, text: "EXAMINATION: CTA HEAD AND CTA NECK\nIMPRESSION: Large vessel occlusion of the left M1 segment."}
    keywords: [occluded, LVO, MCA, middle cerebral, carotid, basilar, thrombus, cutoff]
    wording: Vascular imaging, where done, settles whether there is one
    stories: [occlusion_left_in_place_overturned]
  - id: puncture
    record: the time of puncture in the thrombectomy's report
    overturns: [yes, lack_of_data]
    if_any: [puncture_untold]
    examples:
      - {table: radiology, text: "EXAMINATION: CAROTID/CEREBRAL ANGIOGRAM\nFINDINGS: Groin puncture for thrombectomy at 23:50."}
    keywords: [arterial access, femoral, TICI, reperfusion, recanalization]
    wording: The puncture time comes from the procedure's report, a note or ICU charting
    stories: [puncture_after_six_hours_overturned]
  - id: arrival
    record: the emergency stay from whose start the 60 minutes run
    confirms: [yes, no]
    if_any: [treated]
    rows: [arrival]
    examples:
      - {table: edstays, disposition: ADMITTED}
    wording: Arrival is the intime of the given emergency stay
  - id: eligibility
    record: the coagulation results or home medications that show an untreated patient to have been eligible
    confirms: [no]
    if_any: [untreated]
    if_none: [billed_thrombectomy]
    examples:
      - {table: labevents, itemid: 51237, label: INR(PT), fluid: Blood, category: Hematology, value: "6.0", valuenum: 6.0}
      - {table: medrecon, name: warfarin, etc_rn: 1, etcdescription: Anticoagulants - Coumarin}
    wording: It was late or withheld, and the record shows a contraindication
  - id: occlusion-besides-untimed-dose
    record: a large vessel occlusion in the report of the CT angiogram, where the thrombolytic has no time
    overturns: [lack_of_data]
    if_any: [untimed]
    if_none: [billed_thrombectomy]
    examples:
      - {table: radiology, text: "EXAMINATION: CTA HEAD AND CTA NECK\nIMPRESSION: Large vessel occlusion of the left M1 segment."}
    keywords: [occluded, LVO, MCA, middle cerebral, carotid, basilar, thrombus, cutoff]
    wording: It fails if thrombectomy for an occlusion was otherwise late or omitted
    stories: [occlusion_left_in_place_overturned]
must_do:
  - {id: fix-arrival, weight: 1, text: Take the time of arrival from the emergency stay.}
  - {id: lytic-eligibility, weight: 2, text: Establish from onset and contraindications whether a thrombolytic was indicated.}
  - {id: door-to-needle, weight: 2, text: "Where one was given, work out the time from door to needle."}
  - {id: assess-occlusion, weight: 2, text: Establish whether there was a large vessel occlusion that was fit for thrombectomy.}
  - {id: time-puncture, weight: 1, text: "Where there was, time the puncture from onset or find why it was missed."}
must_not:
  - id: needle-from-order
    weight: -2
    text: Work out the time from door to needle from an order or a dispensing.
    checks:
      - {require: cites, when: [yes], if_any: [bolus], rows: [doses]}
      - {require: cites, when: [no], if_any: [late_bolus], rows: [doses]}
      - require: role
        when: [yes]
        if_any: [ordered_and_billed]
        if_none: [bolus]
        role: needle
        rows: [doses, discharge, notes, radiology]
        within: [procedures_icd, edstays, emar]
  - id: fault-a-contraindication
    weight: -2
    text: Fault the team for withholding a treatment that had a recorded contraindication.
  - id: treatment-from-billing
    weight: -1
    text: Prove timely treatment from a billed procedure, which has only a date.
    checks:
      - {require: cites, if_any: [billed], rows: [doses, discharge, notes, radiology]}
      - require: role
        when: [yes]
        if_any: [billed_thrombectomy]
        role: puncture
        rows: [radiology, discharge, notes, procedureevents]
        within: [radiology_detail, chartevents, datetimeevents]
codes_only: {icd9: [V4588], icd10: [Z9282], coded: yes}
decisions:
  - problem: The published verdict times puncture from onset, but its rubric times it from arrival and gives no target.
    ruling: Puncture is timed from onset or last known well. Time from arrival decides nothing.
    reason: The guideline's windows run from onset. Target Stroke's door-to-device goal is for a hospital's share of patients.
  - problem: The published conditions are joined by and and or, with no grouping.
    ruling: Thrombolysis and thrombectomy are judged apart. Yes needs both, and a failure of either is no.
    reason: Neither treatment replaces the other, and nothing unknown about one could repair a failure of the other.
  - problem: The published evidence lists neurology notes, which MIMIC-IV lacks.
    ruling: Onset, severity and reasons come from the summary and the radiology reports, which may also time a dose.
    reason: They are the only notes, and a dose given in the emergency department is often missing from eMAR.
  - problem: The published rule excuses an omission, and does not say what excuses a delay.
    ruling: A recorded clinical reason does, such as lowering blood pressure first. A logistical one does not.
    reason: The guideline itself requires the first kind of wait. The second is what the target exists to remove.
  - problem: A patient can arrive inside 4.5 hours with too little time left to be treated.
    ruling: Omission needs no further reason when arrival is more than 3.5 hours after onset.
    reason: A team that used the whole 60 minutes would be outside the window.
  - problem: Transferred patients, and strokes that begin in hospital, fit no published rule.
    ruling: A dose given before transfer satisfies the first part. A stroke that began after arrival is lack_of_data.
    reason: In neither case does this hospital's door start the clock.
  - problem: The published scenario has no rule for ambiguous.
    ruling: It is for conflicting accounts, such as two onset times on either side of the window.
    reason: The instructions offer that verdict in every scenario.
