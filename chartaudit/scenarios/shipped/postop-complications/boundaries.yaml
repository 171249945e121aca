# One patient a boundary. Each is admitted at 07:00 on 10 January, the day of the operation. Hours count from its midnight.
unit_tests:
  - name: postop_complications_boundaries
    given:
      - input: ref('cases')
        format: sql
        rows: >-
          select n as subject_id, n as hadm_id, timestamp '2150-01-10' as procedure_time
          from range(1, 25) as t (n)
      - input: ref('admission_windows')
        format: sql
        rows: |
          select n as subject_id, n as hadm_id, timestamp '2150-01-10 07:00' as admittime, timestamp '2150-01-20' as departure,
              if(n in (17, 18, 19), null, 'summary') as summary_refs, admittime - to_hours(if(n = 9, 3, 0)) as arrival
          from range(1, 25) as t (n) where n != 22
          union all select 15, 115, timestamp '2150-02-09 23:59', null, 'summary', null -- a return on day 30
          union all select 16, 116, timestamp '2150-02-10 00:00', null, 'summary', null -- and on day 31
      - input: ref('stg_procedures_icd')
        format: sql
        rows: >-
          select n as hadm_id, 'operation' as ref, 1 as seq_num, date '2150-01-10' as chartdate, 10 as icd_version,
          if(n = 20, '02HV33Z', '0DTN0ZZ') as icd_code from range(1, 25) as t (n)
      - input: ref('stg_diagnoses_icd')
        rows:
          - {hadm_id: 2, ref: code, icd_version: 10, icd_code: N179}
          - {hadm_id: 14, ref: code, icd_version: 10, icd_code: N186}
          - {hadm_id: 115, ref: code, icd_version: 9, icd_code: "99859"}
          - {hadm_id: 116, ref: code, icd_version: 9, icd_code: "99859"}
      - input: ref('lab_results')
        format: sql
        rows: |
          select subject_id, 'labevents:' || hours as ref, 'creatinine' as analyte, result::decimal(18, 4) as result,
              timestamp '2150-01-10' + to_minutes((hours * 60)::int) as charttime
          from (values
              (1, -720, 0.9), (1, 71.9, 1.2),                 -- exactly 0.3 late on day 2, from the oldest baseline allowed
              (2, -24, 0.9), (2, 30, 1.19),                   -- just short, though billed
              (3, -24, 0.9), (3, 30, 1.0), (3, 72, 1.2),      -- a slow 0.3 on day 3
              (4, -24, 0.9), (4, 100, 0.9), (4, 148, 1.2),    -- a later 0.3 in exactly 48 hours
              (5, -24, 0.9), (5, 100, 0.9), (5, 148.1, 1.2),  -- and just slower
              (6, -24, 1.0), (6, 191.9, 1.5),                 -- 1.5 times on day 7
              (7, -24, 1.0), (7, 192, 1.5),                   -- and on day 8
              (8, -720.1, 0.9), (8, 30, 2.0),                 -- a baseline just too old
              (9, 6.9, 0.9), (9, 30, 2.0),                    -- drawn that day, in the emergency department
              (10, 15, 0.9), (10, 30, 2.0),                   -- drawn that day, perhaps after surgery
              (11, -24, 0.9), (11, 15, 1.6), (11, 30, 1.0),   -- a rise on the day itself
              (12, -170, 1.0), (12, -2, 1.3), (12, 30, 1.6),  -- already rising
              (13, -170.1, 1.0), (13, -2, 1.3), (13, 30, 1.6), -- from a result just too old to say so
              (14, -24, 4.0), (14, 30, 6.0),                  -- long-term dialysis
              (15, -24, 0.9), (15, 30, 0.9), (16, -24, 0.9), (16, 30, 0.9),
              (17, -24, 0.9), (17, 30, 2.0),                  -- no summary: injury settles it
              (18, -24, 0.9), (18, 9, 1.9), (18, 30, 2.0),    -- unless that day's result may be the baseline
              (19, -24, 0.9), (19, 30, 0.9),                  -- and its absence settles nothing
              (20, -24, 0.9), (20, 30, 2.0),                  -- only a central line that day
              (23, 6.9, 0.9), (23, 30, 2.0),                  -- drawn that day as an outpatient
              (24, -24, 0.9), (24, 170, 0.9), (24, 192, 1.2), -- a fast 0.3 on day 8
              (21, -24, 0.9)                                  -- nothing afterwards; 22 is not in the source
          ) as labs (subject_id, hours, result)
    expect:
      format: csv
      rows: |
        hadm_id,verdict,settled
        1,yes,false
        2,no,false
        3,no,false
        4,yes,false
        5,no,false
        6,yes,false
        7,no,false
        8,lack_of_data,false
        9,yes,false
        10,lack_of_data,false
        11,no,false
        12,ambiguous,false
        13,yes,false
        14,no,false
        15,yes,false
        16,no,false
        17,yes,true
        18,yes,false
        19,lack_of_data,false
        20,lack_of_data,false
        21,lack_of_data,false
        22,lack_of_data,true
        23,lack_of_data,false
        24,no,false
