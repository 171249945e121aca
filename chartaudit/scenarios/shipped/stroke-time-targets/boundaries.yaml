# One patient a boundary. Everyone arrives at 12:10 on 10 January.
unit_tests:
  - name: stroke_time_targets_boundaries
    given:
      - input: ref('cases')
        format: sql
        rows: select n as subject_id, n as hadm_id, n as stay_id from range(1, 19) as t (n)
      - input: ref('stg_edstays')
        format: sql
        rows: >-
          select n as subject_id, n as stay_id, 'visit' as ref, timestamp '2150-01-10 12:10' as intime
          from range(1, 19) as t (n) where n != 17
      - input: ref('admission_windows')
        format: sql
        rows: >-
          select n as subject_id, n as hadm_id, timestamp '2150-01-20' as departure,
          if(n in (15, 16), null, 'summary') as summary_refs from range(1, 19) as t (n) where n != 17
      - input: ref('administrations')
        format: sql
        rows: |
          select subject_id, 'dose' as ref, if(itemid is null, subject_id::varchar, null) as emar_id, itemid, drug, route,
              amount, timestamp '2150-01-10 12:10' + to_minutes(minutes) as given_at
          from (values
              (1, 60, null, 'Alteplase', 'IV', null),
              (2, 61, null, 'Alteplase', 'IV', null),                     -- though ordered in time
              (3, 30, null, 'Alteplase 1mg/2mL ( Clearance ie. PICC )', 'IV', null),
              (4, 30, null, 'Alteplase', 'IV', null),                     -- 2 mg under the plain name
              (5, 50, 221319, 'Alteplase (TPA)', '01-Drips', 60),
              (6, 30, null, 'Tenecteplase', null, null),
              (7, 30, null, 'Alteplase', 'IA', null),                     -- into an artery
              (8, 1441, null, 'Alteplase', 'IV', null),                   -- on the second day, and billed on the third
              (15, 30, null, 'Alteplase', 'IV', null),
              (18, 55, 221319, 'Alteplase (TPA)', '01-Drips', 60),
              (18, 65, null, 'Alteplase', 'IV', null)                     -- the bolus counts, though an input is earlier
          ) as doses (subject_id, minutes, itemid, drug, route, amount)
      - input: ref('stg_emar')
        format: sql
        rows: select n::varchar as emar_id, 'Administered' as event_txt from (values (1), (2), (4), (18)) as t (n)
      - input: ref('stg_emar_detail')
        rows: [{emar_id: "1", dose_due: "6.3"}, {emar_id: "4", dose_due: "2"}]
      - input: ref('stg_prescriptions')
        rows:
          - {subject_id: 2, ref: order, drug: Alteplase, route: IV, dose_val_rx: "7", starttime: "2150-01-10 12:30"}
          - {subject_id: 4, ref: order, drug: Alteplase, route: IV, dose_val_rx: "2", starttime: "2150-01-10 12:30"}
          - {subject_id: 9, ref: order, drug: Alteplase, route: IV DRIP, dose_val_rx: "60", starttime: "2150-01-10 12:00"}
      - input: ref('stg_pyxis')
        rows: [{subject_id: 10, ref: taken, name: Alteplase, charttime: "2150-01-10 12:30"}]
      - input: ref('stg_procedures_icd')
        rows:
          - {hadm_id: 11, ref: bill, icd_version: 9, icd_code: "9910", chartdate: "2150-01-11"}
          - {hadm_id: 8, ref: bill, icd_version: 10, icd_code: 3E03317, chartdate: "2150-01-12"}
      - input: ref('stg_diagnoses_icd')
        rows: [{hadm_id: 12, icd_version: 10, icd_code: Z9282}]
      - input: ref('stg_discharge')
        rows:
          - {hadm_id: 13, text: "Arrived outside the\ntPA window."}
          - {hadm_id: 14, text: Aspirin was started.}
      - input: ref('imaging_reports')
        rows: [{subject_id: 16, charttime: "2150-01-10 12:30"}]
    expect:
      format: csv
      rows: |
        hadm_id,verdict,settled
        1,yes,false
        2,no,false
        3,no,false
        4,no,false
        5,yes,false
        6,yes,false
        7,no,false
        8,no,false
        9,lack_of_data,false
        10,lack_of_data,false
        11,lack_of_data,false
        12,yes,false
        13,yes,false
        14,no,false
        15,lack_of_data,true
        16,lack_of_data,false
        17,lack_of_data,true
        18,no,false
