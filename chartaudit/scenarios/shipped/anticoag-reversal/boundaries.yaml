# One patient a boundary. Times are minutes from arrival, at noon on 10 January.
unit_tests:
  - name: anticoag_reversal_boundaries
    given:
      - input: ref('stg_discharge')
        rows: []
      - input: ref('cases')
        format: sql
        rows: select n as subject_id, n as hadm_id from range(1, 17) as t (n)
      - input: ref('admission_windows')
        format: sql
        rows: >-
          select n as subject_id, n as hadm_id, timestamp '2150-01-10 12:00' as arrival, timestamp '2150-01-20' as departure
          from range(1, 16) as t (n)
      - input: ref('emar_coverage')
        format: sql
        rows: >-
          select n as subject_id, n as hadm_id, timestamp '2150-01-10 13:00' as first_entry from range(1, 16) as t (n) where n != 4
      - input: ref('stg_diagnoses_icd')
        format: sql
        rows: select n as hadm_id, 10 as icd_version, if(n <= 6, 'I619', 'K922') as icd_code from range(1, 16) as t (n)
      - input: ref('imaging_reports')
        format: sql
        rows: >-
          select n as subject_id, 'scan' as ref, 'CT HEAD W/O CONTRAST' as exam, timestamp '2150-01-10 12:30' as charttime,
          false as done_elsewhere from range(1, 7) as t (n)
          union all select 1, 'reread', 'SECOND OPINION CT HEAD', timestamp '2150-01-10 12:00', true
      - {input: ref('stg_prescriptions'), rows: [{subject_id: 5, ref: order, drug: Kcentra, starttime: "2150-01-10 13:00"}]}
      - {input: ref('stg_pyxis'), rows: [{subject_id: 6, ref: vial, name: Kcentra 591Units VIAL, charttime: "2150-01-10 13:00"}]}
      - input: ref('vital_signs')
        rows:
          - {subject_id: 7, ref: low, vital: systolic, result: 89, charttime: "2150-01-10 12:00"}
          - {subject_id: 8, ref: low, vital: systolic, result: 89, charttime: "2150-01-10 12:00"}
          - {subject_id: 9, ref: low, vital: systolic, result: 90, charttime: "2150-01-10 12:00"}
          - {subject_id: 9, ref: late, vital: systolic, result: 70, charttime: "2150-01-11 12:01"}
          - {subject_id: 15, ref: low, vital: systolic, result: 89, charttime: "2150-01-11 12:00"}
      - input: ref('stg_inputevents')
        rows:
          - {subject_id: 13, hadm_id: 13, ref: a, itemid: 225168, linkorderid: 1, amount: 350, starttime: "2150-01-10 13:00"}
          - {subject_id: 13, hadm_id: 13, ref: b, itemid: 225168, linkorderid: 2, amount: 350, starttime: "2150-01-10 14:00"}
          - {subject_id: 14, hadm_id: 14, ref: a, itemid: 225168, linkorderid: 1, amount: 50, starttime: "2150-01-10 13:00"}
          - {subject_id: 14, hadm_id: 14, ref: b, itemid: 225168, linkorderid: 1, amount: 300, starttime: "2150-01-10 14:00"}
      - input: ref('lab_results')
        format: sql
        rows: |
          select subject_id, 'labevents:' || minutes as ref, 'hemoglobin' as analyte, 51222 as itemid,
              result::decimal(18, 4) as result, timestamp '2150-01-10 12:00' + to_minutes(minutes) as charttime
          from (values
              (10, -9000, 12.1), (10, 20, 10.1),
              (11, -90000, 14), (11, -9000, 12.1), (11, 20, 10.2), (11, 1441, 7),
              (12, 20, 12), (12, 300, 10)
          ) as labs (subject_id, minutes, result)
      - input: ref('administrations')
        format: sql
        rows: |
          select subject_id, 'dose' as ref, 'emar' as recorded_in, drug, itemid, timestamp '2150-01-10 12:00' + to_minutes(minutes) as given_at
          from (values
              (1, 150, 'Kcentra', null), (2, 151, 'Kcentra', null),   -- 120 minutes after the scan, and 121
              (3, 60, 'Phytonadione', null),                          -- vitamin K alone; 4 has no eMAR, 5 an order, 6 a vial
              (7, 240, 'idaruCIZUmab', null), (8, 241, 'Fresh Frozen Plasma', 220970), -- after a low pressure
              (9, 60, 'IDArubicin', null),                            -- no low pressure in time, and no antidote
              (10, 60, 'Kcentra', null), (11, 60, 'Kcentra', null),   -- a fall of 2 from the usual value, and of 1.9
              (12, 540, 'Kcentra', null),                             -- a fall after arrival starts the clock
              (13, 200, 'Kcentra', null), (14, 200, 'Kcentra', null), -- two units, and one bag in two rows
              (15, 1441, 'Kcentra', null)                             -- past the first day; 16 is not in the source
          ) as doses (subject_id, minutes, drug, itemid)
    expect:
      format: csv
      rows: |
        hadm_id,verdict,settled
        1,yes,false
        2,no,false
        3,no,false
        4,lack_of_data,false
        5,lack_of_data,false
        6,lack_of_data,false
        7,yes,false
        8,no,false
        9,yes,false
        10,yes,false
        11,no,false
        12,yes,false
        13,yes,false
        14,no,false
        15,no,false
        16,lack_of_data,true
