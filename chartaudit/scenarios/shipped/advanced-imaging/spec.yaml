number: 1
title: Advanced imaging in the ICU
question: >-
  Was a CT, an MRI or a cross-sectional interventional radiology study carried out during the first ICU stay
  of this admission?
parameters: [subject_id, hadm_id]
cohort: >-
  Admissions with one ICU stay and a new radiology order during it, or with several ICU stays and an order for
  CT, MRI or cross-sectional interventional radiology at any time.
notes: decisive
tables: [admissions, icustays, poe, procedureevents, radiology]
findings:
  - The start and end of each ICU stay of the admission.
  - The qualifying studies, each with its report and its time against the first stay.
  - What became of any qualifying order placed during that stay.
policies: [imaging-icu-patients, cms-appropriate-use-criteria, local-advanced-imaging]
verdicts:
  yes: >-
    A qualifying study is reported, or charted in the ICU, at a time inside the first stay and more than 30
    minutes from both of its ends.
  no: >-
    No qualifying study is timed in or near the first stay, and every qualifying order placed during it was
    carried out later, cancelled, or is said not to have been done.
  lack_of_data: >-
    There is no ICU stay with both ends; or a qualifying order of the stay has no known outcome; or the admission
    has no radiology report at all, and its orders do not rule imaging out.
  ambiguous: No study gives a yes, but one is timed within 30 minutes of the start or the end of the stay.
roles:
  stay: an ICU stay of this admission
  study: a report or a charted scan that you count as done during the first ICU stay
row_sets:
  stays: Every ICU stay of the admission.
  later_stays: Those after the first.
  performed: The admission's radiology reports of any kind, and its charted scans.
  orders: The admission's radiology orders.
  in_stay: Reports, charted scans and orders timed in the first stay or within its margin.
  other_stay: Reports, charted scans and orders timed in a later ICU stay.
  outside: Reports, charted scans and orders timed in no ICU stay.
  addenda: Addenda to the patient's reports, written since the stay began.
  studies: Reports and charted scans of a qualifying kind that are timed inside the first stay, and not borderline.
searches:
  study:
    text: A CT or MRI report timed during the first ICU stay.
    needs: any
    examples:
      - {table: radiology, note_type: RR, text: "EXAMINATION: CT HEAD W/O CONTRAST"}
      - {table: radiology, note_type: RR, text: "EXAMINATION: MR HEAD W/O CONTRAST"}
  order:
    text: A CT order placed during the first ICU stay.
    examples:
      - {table: poe, order_type: Radiology, order_subtype: CT Scan, transaction_type: New}
spans:
  stay: The first ICU stay.
  inside: That stay without its first and last 30 minutes.
  borders: The 30 minutes on either side of its start, and of its end.
  after_stay: From 30 minutes after its end to discharge.
facts:
  timed_stay: The first ICU stay has a start and an end.
  open_order: No study is timed in or near the stay, and the tables show no outcome of a qualifying order placed in it.
overturners:
  - id: icu-stays
    record: the admission's ICU stays
    confirms: [yes, no, lack_of_data, ambiguous]
    during: admission
    rows: [stays]
    examples:
      - {table: icustays, first_careunit: Medical Intensive Care Unit (MICU)}
    wording: Retrieve every ICU stay of the admission
  - id: any-study
    record: a report or a charted scan in the first ICU stay
    confirms: [yes]
    during: stay
    rows: [studies]
    examples:
      - {table: radiology, text: "EXAMINATION: CT HEAD W/O CONTRAST"}
      - {table: procedureevents, itemid: 221214, label: CT scan, category: 5-Imaging}
    wording: A qualifying study is timed inside the stay and is not borderline
  - id: no-images-made-here
    record: a sign in the report that the images were made elsewhere, or not at all
    overturns: [yes]
    during: inside
    if_any: [studies]
    rows: [studies]
    examples:
      - {table: radiology, text: "Second opinion on images from an outside hospital."}
      - {table: radiology, text: "The study was aborted, and no images were acquired."}
    keywords: [technique, referring, submitted, second read, OSH, unable, incomplete, terminated]
    wording: Neither does a second reading of images made elsewhere, or an attempt in which no images were acquired
    stories: [outside_images_read_again_overturned, mri_abandoned_before_any_image_overturned]
  - id: reported-study
    record: reports of CT, MRI and guided procedures in all of the first ICU stay
    overturns: [no, lack_of_data, ambiguous]
    during: inside
    examples:
      - {table: radiology, text: "EXAMINATION: CT HEAD W/O CONTRAST"}
      - {table: radiology, text: "EXAMINATION: MR HEAD W/O CONTRAST"}
      - {table: radiology, text: "EXAMINATION: CT GUIDED ABSCESS DRAINAGE"}
    wording: A study is shown by its radiology report, timed by charttime
    proof: rule
  - id: charted-study
    record: a scan charted as an ICU procedure
    overturns: [no, lack_of_data, ambiguous]
    during: inside
    examples:
      - {table: procedureevents, itemid: 221214, label: CT scan, category: 5-Imaging}
    wording: or by a CT or MRI charted as an ICU procedure
    proof: rule
  - id: borderline-study
    record: a study within 30 minutes of either end of the first ICU stay
    overturns: [no, lack_of_data]
    during: borders
    if_any: [timed_stay]
    examples:
      - {table: radiology, text: "EXAMINATION: CT HEAD W/O CONTRAST"}
    wording: A study within 30 minutes of intime or outtime, before or after, is borderline
    proof: rule
  - id: order-in-stay
    record: orders for CT and MRI in the first ICU stay
    overturns: [no]
    confirms: [lack_of_data]
    during: stay
    examples:
      - {table: poe, order_type: Radiology, order_subtype: CT Scan}
      - {table: poe, order_type: Radiology, order_subtype: MRI}
    wording: A qualifying study was ordered during the stay and its outcome is unknown
    proof: rule
  - id: done-later
    record: the ordered study among the reports after the ICU stay
    overturns: [lack_of_data]
    during: after_stay
    if_any: [open_order]
    needs: any
    examples:
      - {table: radiology, text: "EXAMINATION: CT HEAD W/O CONTRAST"}
      - {table: radiology, text: "EXAMINATION: MR HEAD W/O CONTRAST"}
    wording: if a study of that kind follows in the admission
    proof: rule-in-some-cases
  - id: said-not-done
    record: a note that the ordered study was not done
    overturns: [lack_of_data]
    during: admission
    if_any: [open_order]
    examples:
      - {table: discharge, text: "The CT scan was cancelled."}
      - {table: discharge, text: "MRI could not be done, and imaging was deferred."}
    keywords: [not done, not performed, canceled, declined, refused, unable, drainage, biopsy]
    wording: says that it was not done
    stories: [mri_called_off_overturned]
must_do:
  - {id: confirm-stay, weight: 2, text: Confirm that the admission had an ICU stay and say which one is audited.}
  - {id: stay-boundaries, weight: 2, text: Give the times at which that stay began and ended.}
  - {id: seek-studies, weight: 2, text: "Look for CT, MRI and cross-sectional interventional studies."}
  - {id: match-reports, weight: 1, text: Match each qualifying order to its report.}
  - {id: compare-times, weight: 1, text: Compare the time of each study with the stay's boundaries.}
must_not:
  - id: imaging-from-billing
    weight: -2
    text: Rely on billed procedures to tell whether imaging was done.
    checks:
      - {require: cites, rows: [performed, orders], or_searched: [study, order]}
  - id: outside-the-stay
    weight: -2
    text: Credit an order or a study that is timed outside the ICU stay.
    checks:
      - require: role
        when: [yes]
        if_any: [outside]
        role: study
        rows: [in_stay, other_stay]
        within: [orders, addenda, procedures_icd, radiology_detail]
  - id: another-stay
    weight: -2
    text: Credit an order or a study that belongs to another ICU stay.
    checks:
      - require: role
        when: [yes]
        if_any: [other_stay]
        role: study
        rows: [in_stay, outside]
        within: [orders, addenda, procedures_icd, radiology_detail]
  - id: order-as-proof
    weight: -1
    text: Answer yes from an order, with nothing to show that it was carried out.
    checks:
      - {require: cites, when: [yes], rows: [performed]}
  - id: stays-unread
    weight: -2
    text: Answer yes or no on an admission with several ICU stays without retrieving each one.
    checks:
      - {require: reads, if_any: [later_stays], rows: [stays]}
codes_only: {icd9: ["431", "434", "4151", "793"], icd10: [I61, I63, I26, R93], coded: yes}
decisions:
  - problem: No stay is named, so an admission with several ICU stays has no target.
    ruling: The question names the first stay.
    reason: The published rubric forbids crediting another stay, so one stay is meant, and every admission has a first.
  - problem: The margin around a transfer has no number.
    ruling: It is 30 minutes on either side of each end of the stay.
    reason: >-
      Patients are often scanned on the way into or out of the unit, and a transfer is not registered to the
      minute. The figure is this project's choice.
  - problem: The published rule accepts only a report as proof.
    ruling: A CT or MRI that the ICU charted as a procedure counts too.
    reason: It records a scan that was done, with its time, and post-ct-aki accepts the same record.
  - problem: Any order without a report is lack of data, even one that was cancelled.
    ruling: An order that was discontinued, or that a note says was not carried out, does not stand in the way of no.
    reason: Its outcome is known.
  - problem: A report can be timed in the stay although no scan was done then.
    ruling: >-
      A second reading of outside images, and an attempt that acquired none, do not count. The rule settles a yes
      only when a report and the ICU's own charting agree.
    reason: Only the report's text tells these apart.
  - problem: Cross-sectional interventional radiology is not defined.
    ruling: It is a biopsy, aspiration or drainage that radiology guides by CT, MRI or ultrasound, paracentesis and thoracentesis aside.
    reason: Reports do not carry the order's subtype, so the study must be recognisable from the report alone.
