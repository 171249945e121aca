models:
  - name: admission_windows
    description: >-
      One row an admission. `arrival` counts from the emergency department, or from an ICU stay that began before
      registration. `departure` is never before it, so rows without a hadm_id can be placed by subject_id and time.
      It covers the day of a death. `emergency_arrival` is null without an emergency visit.
      `age` is at admission. `earliest_year` is the earliest real year that the admission can have been in.
      `summary_refs` is null without a discharge summary.
    columns:
      - {name: hadm_id, data_tests: [unique]}
  - name: source_contents
    description: One row for the whole source, which says whether any patient has notes, orders and so on.
  - name: admission_notes
    description: >-
      Every note of an admission, from the table that `source` names. One without a hadm_id is placed by its time.
    config: {materialized: view}
  - name: emar_coverage
    description: One row an admission that has any eMAR entry. Outside these times, a missing dose shows nothing.
    columns:
      - {name: hadm_id, data_tests: [unique]}
  - name: lab_results
    description: >-
      Every laboratory row. `analyte` names the common blood tests across their itemids. `result` is an exact
      decimal. Emergency and outpatient rows have no hadm_id. `hemolysed` follows the comment or the specimen's index,
      which is `hemolysis_ref`. A `reported_anion_gap` often includes potassium, so it suits no fixed limit.
    config: {materialized: view}
  - name: hemolysed_specimens
    description: One row a specimen whose hemolysis index is high enough to raise its potassium.
  - name: administrations
    description: >-
      Doses that were delivered, from eMAR and ICU inputs. A dose given in an ICU can be in both. For an input,
      `route` is its order category, and `linkorderid` joins the rates of one infusion. An eMAR dose's amount is in emar_detail.
    config: {materialized: view}
  - name: vital_signs
    description: Plausible vital signs from triage, the emergency department and the ICU. Temperatures are Celsius.
    config: {materialized: view}
  - name: last_records
    description: One row a patient, with the last record that shows them in this hospital's care.
    columns:
      - {name: subject_id, data_tests: [unique]}
  - name: dialysis
    description: >-
      Every sign of dialysis. `shown_by` is charted (an ICU procedure or a flowsheet row), ordered or billed. A run is
      charted in many rows, which share `begun_at`. `ends_session` marks a total that is charted after its session.
  - name: imaging_reports
    description: >-
      One row a radiology report, addenda aside, with its exam's name and `modality` (ct, mri or other).
      `done_elsewhere` marks a reading of another hospital's images, whose `charttime` is not the time of the exam.
  - name: cultures
    description: One row a specimen. `last_updated` is its final result, and says nothing of preliminary ones.
  - name: code_statuses
    description: >-
      Every code status that was ordered or charted. An order never says comfort only, and a charted status can be
      stale. `is_limited` is any status short of full code.
  - name: antibiotic_records
    description: >-
      Every sign of a systemic antibacterial, under one name for each `agent`. `shown_by` is given, withheld,
      unconfirmed (any other eMAR event), dispensed or ordered. Only an order has `ended_at` after `started_at`.
