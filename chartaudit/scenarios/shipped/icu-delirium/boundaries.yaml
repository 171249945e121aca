# One stay a boundary. Each begins at midnight on 10 January and lasts 71 hours, unless it is cut short below.
# In stays 10 to 25 and 32 to 40, a screen at hour 12 is positive or disputed,
# and only the elements named are charted after it.
# Stays 32 to 35 are dosed at the edges of a procedure. The doses of 35 are one occasion, and those of 36 are not.
unit_tests:
  - name: icu_delirium_boundaries
    given:
      - input: ref('cases')
        format: sql
        rows: select n as subject_id, n as hadm_id, n as stay_id from range(0, 41) as t (n)
      - input: ref('stg_icustays')
        format: sql
        rows: >-
          select n as subject_id, n as hadm_id, n as stay_id, timestamp '2150-01-10' as intime,
          intime + to_minutes(case n when 8 then 719 when 9 then 720 when 18 then 2159 when 19 then 2160 when 27 then 2880
          else 4260 end) as outtime from range(1, 41) as t (n)
      - {input: ref('admission_windows'), rows: [{hadm_id: 1, summary_refs: note}, {hadm_id: 2, summary_refs: note}]}
      - {input: ref('stg_diagnoses_icd'), rows: [{hadm_id: 16, icd_version: 10, icd_code: F10231}]}
      - {input: ref('code_statuses'), rows: [{hadm_id: 31, comfort_only: true}]}
      - input: ref('stg_procedureevents')
        rows:
          - {stay_id: 25, ref: call, itemid: 228128, starttime: "2150-01-11"}
          - {stay_id: 32, ref: scope, itemid: 225400, starttime: "2150-01-12 02:00"}
          - {stay_id: 33, ref: scope, itemid: 225400, starttime: "2150-01-12 02:01"}
          - {stay_id: 34, ref: scope, itemid: 225439, starttime: "2150-01-11 23:00"}
          - {stay_id: 35, ref: scope, itemid: 225439, starttime: "2150-01-11 22:59"}
      - {input: ref('emar_coverage'), rows: [{hadm_id: 21, first_entry: "2150-01-10", last_entry: "2150-01-15"}]}
      - input: ref('stg_prescriptions')
        rows:
          - {hadm_id: 20, ref: order, drug: DiphenhydrAMINE, route: IV, starttime: "2150-01-10", stoptime: "2150-01-12"}
          - {hadm_id: 21, ref: order, drug: DiphenhydrAMINE, route: IV, starttime: "2150-01-10", stoptime: "2150-01-12"}
          - {hadm_id: 10, ref: charge, drug: Midazolam, starttime: "2150-01-10"}
          - {hadm_id: 10, ref: order, drug: Lorazepam, route: IV, starttime: "2150-01-10", stoptime: "2150-01-12"}
      - input: ref('administrations')
        rows:
          - {subject_id: 13, ref: dose, drug: Midazolam (Versed), given_at: "2150-01-10", ended_at: "2150-01-11 00:00"}
          - {subject_id: 13, ref: dose, drug: AcetaZOLamide, given_at: "2150-01-12", ended_at: "2150-01-12"}
          - {subject_id: 14, ref: dose, drug: Midazolam (Versed), given_at: "2150-01-10", ended_at: "2150-01-11 00:01"}
          - {subject_id: 15, ref: dose, drug: DiphenhydrAMINE, given_at: "2150-01-12 12:01", ended_at: "2150-01-12 12:01"}
          - {subject_id: 16, ref: dose, drug: Diazepam, given_at: "2150-01-12 12:00", ended_at: "2150-01-12 12:00"}
          - {subject_id: 32, ref: dose, drug: Midazolam, given_at: "2150-01-12", ended_at: "2150-01-12"}
          - {subject_id: 33, ref: dose, drug: Midazolam, given_at: "2150-01-12", ended_at: "2150-01-12"}
          - {subject_id: 33, ref: dose, drug: Midazolam, given_at: "2150-01-11 12:00", ended_at: "2150-01-11 12:00"}
          - {subject_id: 34, ref: dose, drug: Midazolam, given_at: "2150-01-12", ended_at: "2150-01-12"}
          - {subject_id: 35, ref: dose, drug: Midazolam, given_at: "2150-01-12", ended_at: "2150-01-12"}
          - {subject_id: 35, ref: dose, drug: Midazolam, given_at: "2150-01-12 01:00", ended_at: "2150-01-12 01:00"}
          - {subject_id: 36, ref: dose, drug: Midazolam, given_at: "2150-01-12", ended_at: "2150-01-12"}
          - {subject_id: 36, ref: dose, drug: Midazolam, given_at: "2150-01-12 01:01", ended_at: "2150-01-12 01:01"}
      - input: ref('stg_chartevents')
        format: sql
        rows: |
          select stay_id, 'chartevents:' || itemid || '-' || minutes as ref, itemid, value, try_cast(value as double) as valuenum,
              stay_id as hadm_id,
              timestamp '2150-01-10' + to_minutes(minutes) as charttime
          from (
              select * from (values
                  (1, 1439, 228332, 'Negative'), (1, 1440, 228337, 'No'),     -- one screen in each full day
                  (2, 0, 228332, 'Negative'), (2, 2880, 228332, 'Negative'),  -- the second is a minute late
                  (3, 60, 228096, '-3'), (3, 1500, 228332, 'Negative'),       -- deeply sedated on the first day
                  (4, 60, 228096, '-5'), (4, 600, 228096, '-2'), (4, 600, 228332, 'UTA'), (4, 1500, 228332, 'Negative'),
                  (5, 60, 229325, 'Language Barrier'), (5, 1500, 228332, 'Negative'),
                  (33, 60, 223923, 'Yes'), (14, 60, 223923, 'No'),            -- a seizure may excuse a dose
                  (6, 60, 228096, '0'),                                       -- scores and no screens; 7 has neither
                  (8, 60, 228096, '0'), (9, 60, 228096, '0'),                 -- a minute under 12 hours, and 12
                  (26, 60, 228337, 'Yes'), (26, 1500, 228332, 'Negative'),    -- a screen charted in part
                  (27, 60, 228332, 'Negative'),                               -- exactly two days, and one screen
                  (28, 60, 228096, '-3'), (28, 60, 228332, 'UTA'),            -- tried, and deep for most of the day; 4 is for half
                  (29, 60, 228096, '-3'),                                     -- as deep, and not tried
                  (30, 60, 228096, '-2'), (30, 60, 228332, 'UTA'),            -- tried, and mostly awake
                  (31, 60, 228096, '0'),                                      -- unscreened, and on comfort care
                  (10, 3600, 224084, 'Chair'), (11, 3601, 224084, 'Chair'),   -- the fourth element in time, and late
                  (12, 900, 229321, '2b - Turning in bed'),
                  (17, 900, 229321, '2a - Passive or Active ROM'), (17, 900, 228096, '-3'), (17, 900, 228298, 'No, deferred'),
                  (37, 900, 227953, 'Done'), (38, 900, 227953, 'Not Done'),   -- range of motion is the fourth element
                  (39, 900, 225176, 'Passive'), (40, 900, 224092, 'Both Arms'),
                  (25, 900, 228298, 'No, not sedated'),
                  (22, 720, 228332, 'Negative'), (23, 720, 228332, 'Negative') -- contradicts its features; 24 has only those
              ) as t (stay_id, minutes, itemid, value)
              union all select n, unnest([120, 180]), 228096, unnest(['-4', '0']) from range(28, 31) as t (n)
              union all select n, 720, 228332, 'Positive' from range(10, 26) as t (n) where n not in (22, 23, 24)
              union all select n, 1500, 228332, 'Negative' from range(28, 41) as t (n)
              union all select n, unnest([720, 900, 900, 900]), unnest([228332, 223781, 228096, 224024]),
                  unnest(['Positive', 'No', '0', 'Family Called']) from range(32, 37) as t (n)
              union all select n, unnest([720, 900, 900]), unnest([228332, 223781, 228096]),
                  unnest(['Positive', 'No', '0']) from range(37, 41) as t (n)
              union all select n, 720, unnest([228337, 229325, 228334]), 'Yes' from range(22, 25) as t (n)
              union all select n, 1500, 228332, 'Negative' from range(10, 26) as t (n)
              union all select n, 900, 223781, 'No' from range(10, 26) as t (n)
              union all select n, 900, 228096, '-2' from range(10, 26) as t (n) where n not in (17, 25)
              union all select unnest([13, 14, 15, 16, 18, 20, 21, 23]), 900, 224024, 'Family Visited'
          )
    expect:
      format: csv
      rows: |
        stay_id,verdict,settled
        1,yes,true
        2,no,false
        3,yes,true
        4,no,true
        5,yes,true
        6,no,true
        7,lack_of_data,true
        8,lack_of_data,true
        9,no,true
        10,yes,true
        11,no,true
        12,no,true
        13,yes,true
        14,no,true
        15,yes,true
        16,no,false
        17,yes,true
        18,lack_of_data,true
        19,no,true
        20,lack_of_data,true
        21,yes,true
        22,ambiguous,true
        23,yes,true
        24,no,true
        25,yes,true
        26,no,false
        27,no,true
        28,yes,true
        29,no,true
        30,no,true
        31,no,false
        32,yes,true
        33,no,false
        34,yes,true
        35,no,false
        36,no,true
        37,yes,true
        38,no,true
        39,yes,true
        40,yes,true
        0,lack_of_data,true
