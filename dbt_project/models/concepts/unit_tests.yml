unit_tests:
  - name: lab_results_read_hemolysis_comments_and_indices
    model: lab_results
    given:
      - input: ref('shared_criteria')
      - input: ref('lab_items')
      - {input: ref('hemolysed_specimens'), rows: [{subject_id: 1, specimen_id: 1, ref: index}]}
      - input: ref('stg_labevents')
        rows:
          - {ref: a, comments: HEMOLYSIS FALSELY ELEVATES K..}
          - {ref: b, comments: "VERIFIED BY REPLICATE ANALYSIS.  HEMOLYZED, MODERATELY."}
          - {ref: c, comments: VERIFIED.  NOT HEMOLYZED.}
          - {ref: d, comments: VERIFIED.  NO HEMOLYSIS PRESENT.}
          - {ref: e, comments: QNS TO VERIFY HEMOLYSIS.}
          - {ref: f, comments: Specimen not grossly hemolysed}
          - {ref: g}
          - {ref: masked, subject_id: 1, specimen_id: 1, comments: ___}
          - {ref: other_tube, subject_id: 1, specimen_id: 2, comments: ___}
    expect:
      rows:
        - {ref: a, hemolysed: true}
        - {ref: b, hemolysed: true}
        - {ref: c, hemolysed: false}
        - {ref: d, hemolysed: false}
        - {ref: e, hemolysed: false}
        - {ref: f, hemolysed: false}
        - {ref: g, hemolysed: false}
        - {ref: masked, hemolysed: true}
        - {ref: other_tube, hemolysed: false}

  - name: hemolysed_specimens_start_at_an_index_of_100
    model: hemolysed_specimens
    given:
      - input: ref('shared_criteria')
      - input: ref('stg_labevents')
        rows:
          - {specimen_id: 1, itemid: 50934, valuenum: 100}
          - {specimen_id: 2, itemid: 50934, valuenum: 99}
          - {specimen_id: 3, itemid: 51678, valuenum: 100} # the index of lipemia
    expect:
      rows: [{specimen_id: 1}]

  - name: dialysis_joins_procedures_and_flowsheet_rows_into_runs
    model: dialysis
    given:
      - input: ref('shared_criteria')
      - {input: ref('stg_poe'), rows: []}
      - {input: ref('stg_procedures_icd'), rows: []}
      - input: ref('stg_procedureevents')
        rows: [{subject_id: 1, ref: procedure, itemid: 225802, starttime: "2150-01-10 00:00", endtime: "2150-01-10 08:00"}]
      - input: ref('stg_chartevents')
        rows:
          - {subject_id: 1, ref: during, itemid: 227290, charttime: "2150-01-10 01:00", value: CVVHDF}
          - {subject_id: 1, ref: resumed, itemid: 224144, charttime: "2150-01-10 10:00", valuenum: 120}
          - {subject_id: 1, ref: stopped, itemid: 224144, charttime: "2150-01-10 11:00", valuenum: 0}
          - {subject_id: 1, ref: restarted, itemid: 224149, charttime: "2150-01-10 12:01", valuenum: -30}
          - {subject_id: 2, ref: session, itemid: 226499, charttime: "2150-01-10 13:00", valuenum: 0}
          - {subject_id: 2, ref: history, itemid: 225126, charttime: "2150-01-10 13:00", valuenum: 1}
          - {subject_id: 2, ref: catheter, itemid: 224404, charttime: "2150-01-10 13:00", valuenum: 1.2}
    expect:
      rows:
        - {ref: procedure, shown_by: charted, begun_at: "2150-01-10 00:00", ends_session: false}
        - {ref: during, shown_by: charted, begun_at: "2150-01-10 00:00", ends_session: false}
        - {ref: resumed, shown_by: charted, begun_at: "2150-01-10 00:00", ends_session: false}
        - {ref: restarted, shown_by: charted, begun_at: "2150-01-10 12:01", ends_session: false}
        - {ref: session, shown_by: charted, begun_at: "2150-01-10 13:00", ends_session: true}

  - name: administrations_leave_out_undelivered_doses
    model: administrations
    given:
      - input: ref('shared_criteria')
      - {input: ref('stg_pharmacy'), rows: []}
      - {input: ref('stg_d_items'), rows: []}
      - input: ref('stg_inputevents')
        rows: [{ref: some, amount: 1}, {ref: none, amount: 0}]
      - input: ref('stg_emar')
        rows:
          - {ref: given, event_txt: Administered}
          - {ref: late, event_txt: Delayed Administered}
          - {ref: elsewhere, event_txt: Started in Other Location}
          - {ref: refused, event_txt: Not Given}
          - {ref: unstarted, event_txt: Not Started}
          - {ref: held, event_txt: Hold Dose}
          - {ref: blank}
    expect:
      rows: [{ref: given}, {ref: late}, {ref: elsewhere}, {ref: some}]

  - name: vital_signs_convert_and_bound
    model: vital_signs
    given:
      - input: ref('vital_items')
      - input: ref('vital_bounds')
      - {input: ref('stg_triage'), rows: []}
      - {input: ref('stg_edstays'), rows: []}
      - input: ref('stg_vitalsign')
        rows: [{ref: fahrenheit, temperature: 100.4}, {ref: celsius, temperature: 37.5}, {ref: typo, temperature: 986}]
      - input: ref('stg_chartevents')
        rows: [{ref: mislabelled, itemid: 223761, valuenum: 38.2}, {ref: unplugged, itemid: 220050, valuenum: 0}]
    expect:
      rows: [{ref: fahrenheit, result: 38.0}, {ref: celsius, result: 37.5}, {ref: mislabelled, result: 38.2}]

  - name: admission_windows_start_at_emergency_arrival
    model: admission_windows
    given:
      - {input: ref('stg_discharge'), rows: []}
      - input: ref('stg_patients')
        rows: [{subject_id: 1, anchor_age: 60, anchor_year: 2148}]
      - input: ref('stg_edstays')
        rows: [{hadm_id: 1, intime: "2150-01-01 08:00"}, {hadm_id: 1, intime: "2150-01-01 02:00"}]
      - input: ref('stg_icustays')
        rows: [{hadm_id: 1, intime: "2150-01-01 13:00"}, {hadm_id: 3, intime: "2152-01-01 11:20"}]
      - input: ref('stg_admissions')
        rows:
          - {subject_id: 1, hadm_id: 1, admittime: "2150-01-01 12:00", dischtime: "2150-01-05 12:00"}
          - {subject_id: 1, hadm_id: 2, admittime: "2151-01-01 12:00", dischtime: "2151-01-01 00:00"}
          - {subject_id: 1, hadm_id: 3, admittime: "2152-01-01 12:00", dischtime: "2152-01-05 00:00", deathtime: "2152-01-05 22:00"}
    expect:
      rows:
        - {hadm_id: 1, arrival: "2150-01-01 02:00", emergency_arrival: "2150-01-01 02:00", departure: "2150-01-05 12:00", age: 62}
        - {hadm_id: 2, arrival: "2151-01-01 12:00", emergency_arrival: null, departure: "2151-01-01 12:00", age: 63}
        - {hadm_id: 3, arrival: "2152-01-01 11:20", emergency_arrival: null, departure: "2152-01-05 22:00", age: 64}

  - name: imaging_reports_mark_outside_exams
    model: imaging_reports
    given:
      - input: ref('shared_criteria')
      - input: ref('stg_radiology')
        rows: [{note_id: here}, {note_id: reread}, {note_id: films}, {note_id: masked, text: "EXAMINATION: CT HEAD"}]
      - input: ref('stg_radiology_detail')
        rows:
          - {note_id: here, field_name: exam_name, field_value: CT HEAD W/O CONTRAST}
          - {note_id: reread, field_name: exam_name, field_value: SECOND OPINION CT TORSO}
          - {note_id: films, field_name: exam_name, field_value: OUTSIDE FILMS READ ONLY}
          - {note_id: masked, field_name: exam_name, field_value: ___}
          - {note_id: masked, field_name: exam_name, field_value: -76 BY SAME PHYSICIAN}
    expect:
      rows:
        - {note_id: here, modality: ct, done_elsewhere: false}
        - {note_id: reread, modality: ct, done_elsewhere: true}
        - {note_id: films, modality: other, done_elsewhere: true}
        - {note_id: masked, modality: ct, done_elsewhere: false}

  - name: antibiotic_records_name_systemic_agents
    model: antibiotic_records
    given:
      - input: ref('shared_criteria')
      - input: ref('antibiotics')
      - input: ref('administrations')
        rows:
          - {ref: brand, drug: Piperacillin/Tazobactam (Zosyn), route: 08-Antibiotics (IV)}
          - {ref: pair, drug: Ampicillin-Sulbactam, route: IV}
          - {ref: tablet, drug: Ciprofloxacin HCl, route: PO/NG}
          - {ref: unabsorbed, drug: Vancomycin, route: 09-Antibiotics (Non IV)}
          - {ref: drops, drug: moxifloxacin, route: BOTH EYES}
          - {ref: other, drug: Penicillamine, route: PO}
      - input: ref('stg_emar')
        rows:
          - {ref: held, medication: CefePIME, event_txt: Not Given}
          - {ref: blank, medication: CefePIME}
          - {ref: already_listed, medication: CefePIME, event_txt: Administered}
      - input: ref('stg_pyxis')
        rows: [{ref: cut_short, name: Vancomyci 1000mg/200mL 200mL BAG}]
      - input: ref('stg_prescriptions')
        rows: [{ref: order, drug: Ampicillin Sodium, route: IV}, {ref: liquid, drug: Vancomycin Oral Liquid}]
    expect:
      format: csv
      rows: |
        ref,agent,shown_by,enteral
        brand,piperacillin-tazobactam,given,false
        pair,ampicillin-sulbactam,given,false
        tablet,ciprofloxacin,given,true
        held,cefepime,withheld,false
        blank,cefepime,unconfirmed,false
        cut_short,vancomycin,dispensed,false
        order,ampicillin,ordered,false
