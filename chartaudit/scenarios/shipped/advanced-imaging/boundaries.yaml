# One patient a boundary. Times are minutes into a first ICU stay that lasts 2,880.
unit_tests:
  - name: advanced_imaging_boundaries
    given:
      - input: ref('cases')
        format: sql
        rows: select n as subject_id, n as hadm_id from range(1, 22) as t (n)
      - input: ref('admission_windows')
        format: sql
        rows: >-
          select n as subject_id, n as hadm_id, timestamp '2150-01-09' as arrival, timestamp '2150-01-20' as departure
          from range(1, 21) as t (n)
      - input: ref('stg_icustays')
        format: sql
        rows: >-
          select n as subject_id, n as hadm_id, 'first' as ref, timestamp '2150-01-10' as intime,
          timestamp '2150-01-12' as outtime from range(1, 21) as t (n)
          union all select 9, 9, 'second', timestamp '2150-01-14', timestamp '2150-01-16'
      - input: ref('stg_procedureevents')
        rows:
          - {subject_id: 1, ref: scan, itemid: 221214, starttime: "2150-01-10 00:40"}
          - {subject_id: 15, ref: scan, itemid: 223253, starttime: "2150-01-11 00:00"}
      - input: ref('imaging_reports')
        format: sql
        rows: |
          select subject_id, 'report' as ref, 'note' as note_id, exam, modality, subject_id = 13 as done_elsewhere,
              timestamp '2150-01-10' + to_minutes(minutes) as charttime
          from (values
              (1, 31, 'CT HEAD', 'ct'),                       -- just inside, and charted too
              (2, 30, 'CT HEAD', 'ct'), (3, -30, 'CT HEAD', 'ct'), (4, -31, 'CT HEAD', 'ct'),
              (5, 2849, 'MR HEAD', 'mri'), (6, 2850, 'MR HEAD', 'mri'), (7, 2910, 'MR HEAD', 'mri'),
              (8, 2911, 'MR HEAD', 'mri'),                    -- ordered in the stay, done after it
              (9, 7000, 'CT HEAD', 'ct'),                     -- in the second stay
              (10, 600, 'CHEST (PORTABLE AP)', 'other'),      -- films only
              (11, -300, 'CT HEAD', 'ct'),                    -- an earlier scan does not answer a later order
              (12, 600, 'CHEST (PORTABLE AP)', 'other'),      -- a cancelled order
              (13, 600, 'SECOND OPINION CT TORSO', 'ct'),
              (14, 600, 'US GUIDED ABSCESS DRAINAGE', 'other'),
              (19, 4000, 'CT HEAD', 'ct'),                    -- a CT does not answer an order for MRI
              (20, 600, 'RENAL U.S.', 'other')
          ) as reports (subject_id, minutes, exam, modality)
      - input: ref('stg_poe')
        format: sql
        rows: |
          select subject_id, 'order' as ref, order_type, order_subtype, 'New' as transaction_type, discontinued_by_poe_id,
              timestamp '2150-01-11' as ordertime
          from (values
              (8, 'Radiology', 'MRI', null), (11, 'Radiology', 'CT Scan', null), (12, 'Radiology', 'CT Scan', '12-2'),
              (16, 'Radiology', 'General Xray', null),        -- no reports, though a film was ordered
              (17, 'Lab', null, null),                        -- no reports and no radiology order; 18 has no orders at all
              (19, 'Radiology', 'MRI', null)
          ) as orders (subject_id, order_type, order_subtype, discontinued_by_poe_id)
    expect:
      format: csv
      rows: |
        hadm_id,verdict,settled
        1,yes,true
        2,ambiguous,false
        3,ambiguous,false
        4,no,true
        5,yes,false
        6,ambiguous,false
        7,ambiguous,false
        8,no,true
        9,no,true
        10,no,true
        11,lack_of_data,false
        12,no,false
        13,no,false
        14,yes,false
        15,yes,false
        16,lack_of_data,false
        17,no,true
        18,lack_of_data,false
        19,lack_of_data,false
        20,no,false
        21,lack_of_data,true
