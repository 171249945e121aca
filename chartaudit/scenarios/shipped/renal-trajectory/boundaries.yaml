# One patient a boundary. Each is a man aged 60 in 2150, whose admissions begin on days 0, 100, 200 and 300 of that
# year and last 20 days. His eGFR at a creatinine of 0.9 is 98, at 1.0 is 86, 1.1 is 77, 1.3 is 63, 1.35 is 60,
# 1.37 is 59, 1.4 is 58, 1.75 is 44, 2.0 is 38 and 2.4 is 30. Patient 22 is a woman.
unit_tests:
  - name: renal_trajectory_boundaries
    given:
      - input: ref('cases')
        format: sql
        rows: select n as subject_id from range(1, 32) as t (n)
      - input: ref('stg_patients')
        format: sql
        rows: >-
          select n as subject_id, 'patient' as ref, if(n = 22, 'F', 'M') as gender, 60 as anchor_age, 2150 as anchor_year
          from range(1, 32) as t (n) where n != 28
      - input: ref('admission_windows')
        format: sql
        rows: >-
          select n as subject_id, n * 10 + k as hadm_id, 'stay' as ref, timestamp '2150-01-01' + to_days(100 * k::int) as arrival,
          arrival as admittime, arrival + interval 20 days as departure, hadm_id = 131 as died,
          if(n in (3, 23), 'note', null) as summary_refs from range(1, 32) as t (n), range(4) as s (k) where n != 28
      - input: ref('stg_diagnoses_icd')
        rows:
          - {hadm_id: 140, ref: code, icd_version: 10, icd_code: N186}
          - {hadm_id: 151, ref: code, icd_version: 9, icd_code: "5856"}
          - {hadm_id: 181, ref: code, icd_version: 10, icd_code: R64}
          - {hadm_id: 230, ref: code, icd_version: 10, icd_code: R64}
          - {hadm_id: 11, ref: code, icd_version: 10, icd_code: N184}
      - input: ref('stg_procedures_icd')
        rows: [{hadm_id: 171, ref: graft, icd_version: 10, icd_code: 0TY00Z0}]
      - input: ref('dialysis')
        rows: [{hadm_id: 151, ref: run}, {hadm_id: 161, ref: run}]
      - input: ref('stg_omr')
        format: sql
        rows: |
          select subject_id, 'omr:' || day as ref, 'Weight (Lbs)' as result_name, result_value, date '2150-01-01' + day as chartdate
          from (values
              (19, -90, '200'), (19, 190, '170'),   -- exactly 15%, and just near enough
              (20, 0, '200'), (20, 100, '170.1'),   -- just short
              (21, 0, '200'), (21, 191, '150')      -- a weight a day too late
          ) as weights (subject_id, day, result_value)
      - input: ref('lab_results')
        format: sql
        # Each entry is drawn twice, an hour apart, unless it gives its own second result or none.
        rows: |
          with entries as (
              from (values
                  (1, 0, [1.0]), (1, 100, [1.0]),                                  -- level, though stage 4 is billed
                  (2, 0, [1.0]), (2, 100, [3.0, 3.0]), (2, 200, [1.0]),            -- an injury that recovered
                  (3, 0, [1.0]), (3, 110, [2.0]), (3, 200, [2.0, 2.1]),            -- a fall held for exactly 90 days
                  (4, 0, [1.0]), (4, 111, [2.0]), (4, 200, [2.0, 2.1]),            -- and for 89
                  (5, 0, [1.0]), (5, 100, [2.0]), (5, 250, [2.0]),                 -- an outpatient result confirms it
                  (6, 0, [1.0]), (6, 100, [2.0]), (6, 200, [2.0]), (6, 250, [1.0]), -- or shows recovery
                  (7, 0, [1.0]), (7, 100, [1.35]), (7, 200, [1.35]),               -- 86 to 60: the same category
                  (8, 0, [1.0]), (8, 100, [1.37]), (8, 200, [1.37]),               -- 86 to 59: a worse one
                  (9, 0, [1.0]), (9, 100, [1.0]), (9, 150, [1.4]), (9, 250, [1.4]), -- a fall only after the last admission
                  (29, 0, [1.72]), (29, 100, [1.72]), (29, 150, [2.63]), (29, 240, [2.63]), -- 45 to 27: exactly 40%
                  (30, 0, [1.72]), (30, 100, [1.72]), (30, 150, [2.55]), (30, 240, [2.55]), -- 45 to 28: just short
                  (31, 0, [1.0]), (31, 100, [1.0]), (31, 130, [1.4]), (31, 151, [2.0]), (31, 240, [2.0]), -- 40% for 89 days
                  (24, 0, [1.72]), (24, 100, [2.07]), (24, 200, [2.07]),           -- 45 to 36: exactly 20%
                  (25, 0, [1.72]), (25, 100, [2.12]), (25, 200, [2.12]),           -- 45 to 35: just over
                  (10, 0, [1.75]), (10, 100, [2.4]), (10, 200, [2.4]),             -- 44 to 30, within G3b
                  (11, 0, [1.0]), (11, 100, [1.0, null]),                          -- one draw is not a baseline
                  (12, 0, [1.0]), (12, 100, [1.3, 1.0]),                           -- still falling by 0.3
                  (26, 0, [1.0]), (26, 100, [1.29, 1.0]),                          -- and by just less
                  (13, 0, [1.0]), (13, 100, [1.0]),                                -- died in the second
                  (14, 0, [6.0]), (14, 100, [6.0]),                                -- end-stage from the start
                  (15, 0, [4.0]), (15, 100, [4.0]),                                -- long-term dialysis began
                  (16, 0, [1.0]), (16, 100, [4.0]), (16, 200, [1.0]),              -- dialysis for an acute injury
                  (17, 0, [4.0]), (17, 100, [1.2]),                                -- a transplant
                  (18, 0, [1.0]), (18, 100, [0.9]),                                -- cachexia
                  (19, 0, [1.0]), (19, 100, [1.0]), (20, 0, [1.0]), (20, 100, [1.0]), (21, 0, [1.0]), (21, 100, [1.0]),
                  (22, 0, [0.8]), (22, 100, [1.1]), (22, 200, [1.1]),              -- 84 to 58 in a woman
                  (23, 0, [1.0]), (23, 100, [1.0]),                                -- old cachexia, and a summary
                  (27, 11, [1.0]), (27, 100, [1.0])                                -- baselines 89 days apart
              ) as t (subject_id, day, results)
          )
          select subject_id, concat_ws(':', subject_id, day, draw) as ref, 'creatinine' as analyte,
              results[least(draw + 1, len(results))]::decimal(18, 4) as result,
              timestamp '2150-01-01' + to_days(day) + to_hours(draw) as charttime
          from entries, range(2) as d (draw)
    expect:
      format: csv
      rows: |
        subject_id,verdict,settled
        1,no,true
        2,no,true
        3,yes,true
        4,lack_of_data,true
        5,yes,true
        6,no,true
        7,no,true
        8,yes,true
        9,ambiguous,true
        10,ambiguous,true
        11,lack_of_data,true
        12,lack_of_data,true
        13,lack_of_data,true
        14,ambiguous,true
        15,yes,true
        16,no,true
        17,yes,true
        18,ambiguous,true
        19,ambiguous,true
        20,no,true
        21,no,true
        22,yes,true
        23,no,false
        24,no,true
        25,yes,true
        26,no,true
        27,lack_of_data,true
        28,lack_of_data,true
        29,yes,true
        30,ambiguous,true
        31,ambiguous,true
