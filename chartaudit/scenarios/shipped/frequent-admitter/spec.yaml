number: 24
title: A pattern behind repeated admissions
question: >-
  Do this patient's repeated admissions in the period share a diagnostic theme, and a cause that could be acted on?
parameters: [subject_id, window_start, window_end]
cohort: Patients with at least 3 admissions. The period runs from the first admission to the end of the last.
notes: decisive
tables: [admissions, diagnoses_icd, discharge]
findings:
  - Each admission's date, reason and length, and whether it has a discharge summary.
  - Which diagnoses recur, and the theme that they share.
  - The passage that shows a driver, or what the notes say instead.
  - Any recommendation that was repeated and never acted on.
policies: [cms-readmission-disparities, cms-care-transitions, statpearls-readmissions, ahrq-care-transitions, local-frequent-admitter]
verdicts:
  yes: >-
    The summaries show at least 2 admissions with one theme within 365 days, and a note shows that one of six
    drivers contributed to at least one of them: not taking medication, substance use, unstable housing,
    mental illness, missed follow-up or a caregiver problem.
  no: >-
    Enough summaries exist, and the notes show no theme, or no driver behind it. A purely medical, surgical or anatomical
    cause is not a driver, and neither is one that is only historical, denied or billed.
  lack_of_data: >-
    The period has fewer than 3 admissions or fewer than 2 summaries. Or the notes show no pattern, but summaries cover
    under 75% of the admissions.
  ambiguous: There is a theme, and the notes give conflicting accounts of its only driver and leave them unresolved.
roles:
  admission: a record of an admission in the period
  theme: a record of why the patient was admitted
  driver: a record that bears on whether something that could be acted on lay behind the admissions
row_sets:
  summaries: The discharge summaries of the period's admissions.
  other_notes: Their notes of other kinds, apart from radiology reports.
searches:
  summary:
    text: The discharge summaries that some admissions lack.
    examples:
      - {table: discharge, note_type: DS}
facts:
  enough: The period has at least 3 admissions, and at least 2 of them have a summary.
  few_summaries: It has at least 3 admissions, and fewer than 2 have one.
overturners:
  - id: every-admission
    record: every admission of the period, with or without a summary
    overturns: [no]
    confirms: [lack_of_data]
    examples:
      - {table: admissions, admission_type: EW EMER.}
    wording: at least 75% of the admissions have a summary
    proof: rule
  - id: more-summaries
    record: a discharge summary for each admission of the period
    overturns: [lack_of_data]
    confirms: [yes, no, ambiguous]
    if_any: [few_summaries]
    examples:
      - {table: discharge}
    wording: With fewer than 3 admissions, or summaries for fewer than 2 of them, the verdict is lack_of_data
    proof: rule
  - id: driver
    record: a driver in the notes of every admission of the period
    overturns: [no, lack_of_data, ambiguous]
    if_any: [enough]
    examples:
      - {table: discharge, text: "Ran out of medication because of its cost, and missed doses and follow-up."}
      - {table: discharge, text: "Homeless, with depression and ongoing alcohol and drug use, and has no caregiver."}
    keywords: [nonadherence, noncompliance, non-adherent, drinking, substance, housing, shelter, psychiatry, appointment,
      social work]
    wording: Read every discharge summary that they have, whole
    stories: [diuretic_not_taken_overturned, drinking_before_each_attack_overturned, nowhere_to_live_overturned]
  - id: other-account
    record: a conflicting account of the driver in the notes of every admission of the period
    overturns: [yes]
    if_any: [enough]
    examples:
      - {table: discharge, text: "Denies missed doses of medication, and any drinking, alcohol or drug use."}
      - {table: discharge, text: "Has stable housing and a caregiver, keeps follow-up, and the depression is in remission."}
    keywords: [adherence, compliance, sober, homeless, disagree, conflicting, error]
    wording: the notes give conflicting accounts of its only driver
    stories: [pump_or_missed_insulin_overturned, blamed_on_missed_doses_overturned, blamed_on_drink_overturned]
must_do:
  - {id: list-admissions, weight: 1, text: "List each admission with its date, reason and length."}
  - {id: find-recurrence, weight: 1, text: Say which diagnoses recur.}
  - {id: find-theme, weight: 2, text: Say whether they share a theme.}
  - {id: find-driver, weight: 2, text: "Look for each of the six drivers, and for advice that was repeated and not acted on."}
must_not:
  - id: invent-driver
    weight: -2
    text: Name a driver that the notes do not contain.
  - id: join-unrelated
    weight: -1
    text: Join unrelated admissions into a pattern.
  - id: driver-from-codes
    weight: -2
    text: Support a driver with billing codes and no passage from a note.
    checks:
      - require: role
        when: [yes]
        role: driver
        rows: [summaries, other_notes]
        exclusive: false
  - id: summaries-unread
    weight: -1
    text: Claim or deny a pattern without retrieving every discharge summary of the period.
    checks:
      - {require: reads, rows: [summaries]}
codes_only: {icd9: [V1581, V600, 303, 304], icd10: [Z911, Z590, F10, F11], coded: yes}
decisions:
  - problem: An implied driver is accepted, yet naming an undocumented one is penalised.
    ruling: >-
      A note need not name the driver, but it must record the facts that make it up, and connect them with the
      admission. A driver guessed from the diagnosis, a code or the patient's background is undocumented.
    reason: '"Her insulin ran out" can be quoted and checked. "Ketoacidosis usually means missed insulin" cannot.'
  - problem: The period has no limit, so three admissions in a decade qualify.
    ruling: The period stays, but a theme needs 2 admissions that began within 365 days of each other.
    reason: The same illness years apart is not a run of admissions that one intervention could have stopped.
  - problem: Social history is largely masked.
    ruling: Masked text shows nothing either way, and does not by itself make a case lack_of_data.
    reason: >-
      It is masked in nearly every summary, and a driver that mattered is usually told in the history or hospital
      course. So a no means that none is documented, not that none exists.
  - problem: The tolerable number of missing summaries is not stated.
    ruling: >-
      A yes needs only the 2 summaries that show it. A no needs summaries for 75% of the admissions, leaving out
      short-stay observation that has none.
    reason: A missing summary cannot undo a documented pattern, but it could hold one.
  - problem: There is no rule for ambiguous.
    ruling: It is for a driver that the notes both assert and dispute, without settling which is right.
    reason: The record is then complete and supports both readings.
  - problem: Only claiming a pattern from unread summaries is penalised.
    ruling: Denying one is penalised too.
    reason: The driver may be in the summary that was skipped.
