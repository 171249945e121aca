# One patient a boundary. Times are hours from noon on 10 January, when each patient's first unit starts.
unit_tests:
  - name: transfusion_audit_boundaries
    given:
      - {input: ref('source_contents'), rows: [{has_notes: true}]}
      - {input: ref('imaging_reports'), rows: [{subject_id: 35, charttime: "2150-01-10 11:00"}]}
      - input: ref('cases')
        format: sql
        rows: select n as subject_id, n as hadm_id from range(1, 37) as t (n)
      - input: ref('admission_windows')
        format: sql
        rows: |
          select n as subject_id, n as hadm_id, timestamp '2150-01-08' as arrival, arrival as admittime,
              timestamp '2150-01-20' as departure, if(n in (34, 35), null, 'summary') as summary_refs
          from range(1, 37) as t (n)
          union all select 8, 108, null, timestamp '2149-01-01', null, null -- an earlier admission
          union all select 9, 109, null, timestamp '2151-01-01', null, null -- a later one
      - input: ref('stg_procedures_icd')
        rows:
          - {hadm_id: 3, ref: bypass, icd_version: 9, icd_code: "3615", chartdate: "2150-01-10"}
          - {hadm_id: 4, ref: bypass, icd_version: 10, icd_code: 02100Z9, chartdate: "2150-01-09"}
          - {hadm_id: 5, ref: bypass, icd_version: 10, icd_code: 02100Z9, chartdate: "2150-01-11"}
          - {hadm_id: 6, ref: hip, icd_version: 10, icd_code: 0SR9019, chartdate: "2150-01-09"}
          - {hadm_id: 7, ref: hip, icd_version: 9, icd_code: "8151", chartdate: "2150-01-09"}
          - {hadm_id: 23, ref: bypass, icd_version: 9, icd_code: "3615", chartdate: "2150-01-10"}
          - {hadm_id: 24, ref: bypass, icd_version: 9, icd_code: "3615", chartdate: "2150-01-10"}
      - input: ref('stg_diagnoses_icd')
        rows:
          - {hadm_id: 2, ref: code, icd_version: 10, icd_code: D62}
          - {hadm_id: 4, ref: code, icd_version: 10, icd_code: I2510}
          - {hadm_id: 5, ref: code, icd_version: 10, icd_code: I2510}
          - {hadm_id: 108, ref: code, icd_version: 9, icd_code: "43491"}
          - {hadm_id: 9, ref: code, icd_version: 10, icd_code: I639} # a stroke of this admission is not a past one
          - {hadm_id: 109, ref: code, icd_version: 9, icd_code: "4280"}
      - input: ref('stg_inputevents')
        format: sql
        rows: |
          select n as subject_id, n as hadm_id, concat_ws(':', n, itemid, hours) as ref, itemid, link as linkorderid, amount,
              timestamp '2150-01-10 12:00' + to_minutes((hours * 60)::int) as starttime, starttime + interval 1 hour as endtime
          from (
              select n, 225168 as itemid, 0.0 as hours, 350 as amount, 1 as link from range(1, 37) as t (n) where n not in (13, 36)
              union all values
                  (12, 225168, 2, 100, 1),                            -- the same bag at a new rate
                  (13, 226368, 0, 700, 1),                            -- an operating-room total alone
                  (14, 227070, -20, 350, 2), (15, 226368, -20, 350, 2), -- a total beside a timed unit
                  (18, 226364, -8, 2500, 2),                          -- an operation between two results
                  (19, 221906, -7, 1, 2), (20, 221906, -7.1, 1, 2), (20, 221906, 0.1, 1, 3),
                  (26, 225828, -7, 2000, 2), (26, 225158, -2, 1000, 3),
                  (27, 225828, -7, 2000, 2), (27, 225158, -2, 999, 3),
                  (28, 225828, -7.1, 2000, 2), (28, 225158, -2, 1000, 3),
                  (29, 225828, -4, 3000, 2), (30, 225828, -4, 3000, 2), (31, 225828, -4, 3000, 2),
                  (32, 225168, 12, 350, 2)                            -- a second unit
          )
      - input: ref('stg_outputevents')
        rows:
          - {hadm_id: 23, ref: a, itemid: 226588, value: 400, charttime: "2150-01-10 06:00"}
          - {hadm_id: 23, ref: b, itemid: 226589, value: 200, charttime: "2150-01-10 12:00"}
          - {hadm_id: 24, ref: a, itemid: 226588, value: 400, charttime: "2150-01-10 05:59"}
          - {hadm_id: 24, ref: b, itemid: 226588, value: 599, charttime: "2150-01-10 11:00"}
          - {hadm_id: 25, ref: a, itemid: 226588, value: 900, charttime: "2150-01-10 11:00"}
      - input: ref('vital_signs')
        format: sql
        rows: |
          select subject_id, vital || hours as ref, vital, result, timestamp '2150-01-10 12:00' + to_minutes((hours * 60)::int) as charttime
          from (
              select n as subject_id, 'systolic' as vital, -3.0 as hours, 120 as result from range(1, 37) as t (n) where n != 33
              union all values
                  (21, 'systolic', -6, 89), (21, 'mean_pressure', 0, 64),
                  (22, 'systolic', -6.1, 80), (22, 'systolic', -2, 90), (22, 'mean_pressure', -2, 65),
                  (22, 'systolic', -1, 85), (22, 'mean_pressure', -1, 60), (22, 'systolic', 0.1, 80),
                  (32, 'systolic', 11, 120), (33, 'heart_rate', -1, 80)
          )
      - input: ref('lab_results')
        format: sql
        rows: |
          select subject_id, concat_ws(':', hours, result) as ref, 'hemoglobin' as analyte, result::decimal(18, 4) as result,
              timestamp '2150-01-10 12:00' + to_minutes((hours * 60)::int) as charttime
          from (values
              (1, -24, 6.9), (1, 0.1, 8.0),       -- just under the limit, just recent enough
              (2, -9, 6.5), (2, -1, 7.0),         -- at the limit; an older low result and a billed bleed do not help
              (3, -1, 7.4), (4, -1, 7.5),         -- cardiac surgery, which comes ahead of coronary disease
              (5, -1, 7.9),                       -- but not before its date
              (6, -1, 7.9), (7, -1, 8.0),         -- orthopedic surgery
              (8, -1, 7.9), (9, -1, 7.9),         -- heart failure billed earlier, and only later
              (10, -24.1, 6.0), (10, 0.1, 6.0),   -- too old, and too late
              (11, 0, 6.9), (11, 0, 7.2),         -- two analysers
              (12, -1, 6.5), (12, 1, 7.3),        -- a result during a split bag
              (13, -1, 12.3),                     -- drawn after the blood in a total
              (14, -1, 6.5), (15, -1, 8.5),       -- a total leaves a yes open, but not a no
              (16, -25, 10.5), (16, -1, 8.5),     -- a fall of exactly 2 in exactly a day
              (17, -25.1, 12), (17, -9, 10.4), (17, -1, 8.5), -- too slow, and too small
              (18, -12, 13), (18, -1, 9),         -- a fall across an operation
              (19, -1, 9), (20, -1, 9),           -- a vasopressor that stopped 6 hours before, and ones just outside
              (21, -1, 9), (22, -1, 9),           -- low pressures at two times, and at one
              (23, -1, 9), (24, -1, 9), (25, -1, 9), -- drains: 600 mL, 599 mL, and no cardiac surgery
              (26, -1, 6.8), (27, -1, 6.8), (28, -1, 6.8), -- 3000 mL, 2999 mL, and a bag begun too early
              (29, -9, 6.9), (29, -1, 6.0),       -- low before the fluid
              (30, -9, 10), (30, -1, 8),          -- a diluted fall
              (31, -1, 8),                        -- too high even when diluted
              (32, -1, 6.5), (32, 5, 7.6),        -- one good unit does not cover the next
              (33, -1, 8),                        -- no pressures
              (34, -1, 8), (35, -1, 8)            -- no summary, without and with a report; 36 has no red cells
          ) as labs (subject_id, hours, result)
    expect:
      format: csv
      rows: |
        hadm_id,verdict,settled
        1,yes,true
        2,no,false
        3,yes,true
        4,no,false
        5,yes,true
        6,yes,true
        7,no,false
        8,yes,true
        9,no,false
        10,lack_of_data,true
        11,yes,true
        12,yes,true
        13,lack_of_data,true
        14,lack_of_data,true
        15,no,false
        16,yes,true
        17,no,false
        18,no,false
        19,yes,true
        20,no,false
        21,yes,true
        22,no,false
        23,yes,true
        24,no,false
        25,no,false
        26,ambiguous,false
        27,yes,true
        28,yes,true
        29,yes,true
        30,ambiguous,false
        31,no,false
        32,no,false
        33,lack_of_data,false
        34,lack_of_data,true
        35,lack_of_data,false
        36,lack_of_data,true
