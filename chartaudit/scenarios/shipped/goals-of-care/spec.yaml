number: 16
title: Goals of care in serious illness
question: >-
  Does the record of this admission show a goals-of-care or advance care planning discussion for a seriously
  ill patient, or a sound reason why there was none?
parameters: [subject_id, hadm_id]
cohort: >-
  Admissions with an ICU stay, a death in hospital, or a billing code for metastatic cancer, heart failure or
  dementia.
notes: decisive
tables: [admissions, diagnoses_icd, icustays, poe, poe_detail, discharge]
findings:
  - Whether the patient was seriously ill, by risk of death and by burden.
  - Which notes the admission has.
  - The passage that records a discussion or excuses its absence, or that there is none.
policies: [ncp-palliative-care, ama-advance-care-planning, joint-commission-npsg, local-goals-of-care]
verdicts:
  yes: >-
    The patient is seriously ill, and a note shows that in this admission code status was
    discussed, confirmed or changed, palliative care saw the patient, goals or prognosis were talked over, a
    directive was completed or reviewed, or hospice or comfort care was chosen. It is also yes if the talk was
    declined, no surrogate could be reached, or death came too quickly.
  no: >-
    The patient is seriously ill, and the notes hold neither such a passage nor such a reason. A billing code
    or a listed status does not change that.
  lack_of_data: >-
    The summary is missing or has no hospital course, and no other note makes up for it; serious illness is not shown;
    or the only sign of a discussion is an order for a palliative care consultation that may never have taken place.
  ambiguous: The only sign of a discussion is a family meeting whose subject is not recorded.
roles:
  illness: a record that shows how ill the patient was
  discussion: a passage of a note that shows whether goals or plans were discussed, or why not
row_sets:
  summary: This admission's discharge summary.
  other_notes: Its notes of other kinds, apart from radiology reports.
  palliative_code: This admission's billing codes for palliative care.
  status_entries: This admission's code statuses, whether ordered, charted or billed.
searches:
  summary:
    text: A discharge summary of this admission.
    examples:
      - {table: discharge, note_type: DS}
overturners:
  - id: discussion
    record: a talk about goals of care in the notes
    overturns: [no, ambiguous]
    confirms: [yes]
    examples:
      - {table: discharge, text: "Goals of care and prognosis were discussed, and code status changed to DNR/DNI."}
      - {table: discharge, text: "Seen by palliative care, and chose hospice with comfort measures only (CMO)."}
    keywords: [GOC, advance care planning, advance directive, living will, MOLST, POLST, health care proxy, HCP,
      resuscitation, wishes, discussion, conversation]
    wording: The verdict is yes if a note shows any of these
    stories: [talk_about_values_in_plain_words_overturned, meeting_about_discharge_arrangements_overturned, home_with_hospice]
  - id: excuse
    record: a reason in the notes why there was no talk
    overturns: [no, ambiguous]
    if_any: [summary]
    examples:
      - {table: discharge, text: "Declined to discuss goals of care."}
      - {table: discharge, text: "Lacks capacity, and no surrogate could be reached to address code status."}
    keywords: [refused, deferred, unable to reach, health care proxy, HCP, guardian, next of kin]
    wording: The verdict is also yes if a note gives one of these reasons for having no discussion
    stories: [patient_would_not_talk, no_surrogate_could_be_found]
  - id: correction
    record: a note that corrects the report of a talk, or of the reason for having none
    overturns: [yes]
    if_any: [other_notes]
    examples:
      - {table: notes, text: "Correction: code status was not confirmed, and goals of care were not discussed."}
      - {table: notes, text: "The health care proxy visited, and palliative care has not seen the patient."}
    keywords: [GOC, HCP, surrogate, family, addendum, error, template, DNR, hospice]
    wording: a correction or a first-hand account prevails over a line that is copied
    stories: [status_confirmed_in_one_line_overturned, no_surrogate_could_be_found_overturned]
  - id: family-meeting
    record: a family meeting in the notes
    overturns: [no]
    if_any: [summary]
    examples:
      - {table: discharge, text: A family meeting was held.}
    keywords: [conference, met with]
    wording: A family meeting was held, and nothing shows what it was about
    stories: [meeting_on_an_unrecorded_subject]
  - id: consultation-order
    record: an order for a palliative care consultation
    overturns: [no, ambiguous]
    if_any: [summary]
    examples:
      - {table: poe, order_type: Consults, order_subtype: Palliative Care/Ethics Support}
    wording: A palliative care consultation was ordered, and nothing shows whether it took place
    proof: rule
    stories: [consultation_only_ordered]
  - id: summary
    record: the admission's discharge summary
    overturns: [lack_of_data]
    if_none: [summary]
    examples:
      - {table: discharge}
    wording: If it is missing, or has no hospital course, the verdict is lack_of_data
    proof: rule-in-some-cases
  - id: what-is-lacking
    record: serious illness, or the consultation itself, in the notes
    overturns: [lack_of_data]
    if_any: [summary]
    examples:
      - {table: discharge, text: "Advanced metastatic cancer with a poor prognosis. Needs assistance with ADLs."}
      - {table: discharge, text: "Seen by the palliative care consult service."}
    keywords: [end-stage, severe dementia, bedbound, dependent, functional status, hospital course]
    wording: Every note of this admission counts
    stories: [consultation_only_ordered_overturned, not_seriously_ill_overturned]
must_do:
  - {id: establish-illness, weight: 2, text: "Decide whether the illness is serious, by risk of death and by burden."}
  - {id: list-notes, weight: 1, text: Find out which notes the admission has.}
  - {id: search-notes, weight: 2, text: Look through them for each kind of discussion.}
  - {id: classify, weight: 2, text: "Report the discussion as present, absent or excused, quoting any passage."}
must_not:
  - id: no-without-reading
    weight: -2
    text: Answer no without finding and reading the admission's notes.
    checks:
      - {require: reads, when: [no], rows: [summary]}
      - {require: searched, when: [no], if_none: [summary], search: summary}
  - id: yes-from-palliative-code
    weight: -2
    text: Answer yes from the billing code for palliative care (Z51.5), with no passage of a note.
    checks:
      - require: role
        when: [yes]
        if_any: [palliative_code]
        role: discussion
        rows: [summary, other_notes]
        exclusive: false
        rival: [status_entries]
  - id: yes-from-code-status
    weight: -2
    text: Answer yes from a code status such as DNR/DNI, with no passage about the discussion or the change.
    checks:
      - require: role
        when: [yes]
        if_any: [status_entries]
        role: discussion
        rows: [summary, other_notes]
        exclusive: false
        rival: [palliative_code]
codes_only: {icd9: [V667, V4986], icd10: [Z515, Z66], coded: yes}
decisions:
  - problem: MIMIC-IV has no progress or consultation notes, so none of its records is ever complete.
    ruling: >-
      A discharge summary with a hospital course is a complete record, and other notes count where a source has them.
      Radiology reports may show the illness, but need not be read for a discussion.
    reason: Otherwise no could never be given. It means that none is recorded there, not that nobody talked.
  - problem: An excused omission gives yes, although nothing was discussed.
    ruling: It stays yes, and the question says so.
    reason: The audit looks for lapses, and a patient may refuse the talk.
  - problem: The published rule accepts incapacity as an excuse.
    ruling: It excuses only when a surrogate was sought and could not be reached.
    reason: The standards expect the talk to be held with a surrogate instead.
  - problem: Serious illness has no working definition, and its absence no verdict.
    ruling: The protocol lists what shows risk and burden. Without both, the verdict is lack_of_data.
    reason: The cohort takes in anyone with an ICU stay, and for many of them the question's premise is false.
  - problem: Most summaries list a code status, with no account of a talk.
    ruling: A status that was confirmed counts. One that is listed or presumed does not.
    reason: Only the first says that somebody was asked.
  - problem: The published scenario has no ambiguous verdict.
    ruling: A family meeting on an unrecorded subject is ambiguous.
    reason: The phrase is used both for talks about goals and for discharge planning.
  - problem: The published dementia codes include F00, and leave out 294.2.
    ruling: F00 is dropped and 294.2 added, with the frontotemporal, Lewy body and substance-induced dementias.
    reason: The American edition of ICD-10 has no F00, and 294.2 is the earlier form of F03.
