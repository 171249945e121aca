# One stay a boundary. Each begins at midnight on 10 January, and times are minutes from then.
unit_tests:
  - name: dka_doses_are_told_apart_by_their_details
    model: events
    given:
      - {input: ref('cases'), rows: [{subject_id: 1, hadm_id: 1, stay_id: 1}]}
      - {input: ref('stg_icustays'), rows: [{subject_id: 1, stay_id: 1, intime: "2150-01-10 00:00"}]}
      - input: ref('stg_emar_detail')
        rows:
          - {subject_id: 1, emar_id: a, product_description: Insulin Glargine}
          - {subject_id: 1, emar_id: b, product_description: Insulin Lispro}
          - {subject_id: 1, emar_id: c, administration_type: Insulin Infusion}
      - input: ref('stg_inputevents')
        format: sql
        rows: >-
          select 1 as subject_id, * from (values
          ('carrier', 1, 220949, 250), ('drug', 1, 225166, 250), ('litre', 2, 220949, 1000), ('drug', 2, 225166, 1000),
          ('plain', 3, 220949, 250)) as t (ref, orderid, itemid, totalamount)
      - input: ref('administrations')
        format: sql
        rows: >-
          select 1 as subject_id, ref, ref as emar_id, 'emar' as recorded_in,
          if(len(ref) = 1, 'Insulin', 'Dextrose 5%') as drug, if(len(ref) = 1, 'SC', '02-Fluids (Crystalloids)') as route,
          timestamp '2150-01-10 02:00' as given_at, given_at as ended_at
          from unnest(['a', 'b', 'c', 'carrier', 'litre', 'plain']) as t (ref)
    expect:
      rows: [{ref: a, kind: long_acting}, {ref: b, kind: unnamed}, {ref: litre, kind: dextrose}, {ref: plain, kind: dextrose}]

  - name: dka_gap_is_worked_out_from_one_specimen
    model: events
    given:
      - {input: ref('cases'), rows: [{subject_id: 1, hadm_id: 1, stay_id: 1}]}
      - {input: ref('stg_icustays'), rows: [{subject_id: 1, stay_id: 1, intime: "2150-01-10 00:00"}]}
      - input: ref('lab_results')
        format: sql
        rows: >-
          select 1 as subject_id, 0 as itemid, timestamp '2150-01-10 02:00' as charttime, charttime as storetime,
          false as hemolysed, * from (values
          ('a', 1, 'sodium', 138), ('b', 1, 'chloride', 110), ('c', 1, 'bicarbonate', 16), ('d', 1, 'reported_anion_gap', 16),
          ('e', 2, 'sodium', 140), ('f', 2, 'bicarbonate', 15)) as t (ref, specimen_id, analyte, result)
    expect:
      format: csv
      rows: |
        refs,kind,result
        "[a, b, c]",anion_gap,12
        [a],sodium,138
        [b],chloride,110
        [c],bicarbonate,16
        [d],reported_anion_gap,16
        [e],sodium,140
        [f],bicarbonate,15

  - name: dka_cohort_codes
    model: candidates
    given:
      - input: ref('stg_icustays')
        format: sql
        rows: select n as subject_id, n as hadm_id, n as stay_id from range(1, 6) as t (n)
      - input: ref('stg_diagnoses_icd')
        format: sql
        rows: >-
          select 9 as icd_version, * from (values (1, '25013'), (2, '24910'), (3, '25033'), (4, '24930'), (5, '25020'))
          as t (hadm_id, icd_code)
    expect:
      rows: [{stay_id: 1}, {stay_id: 2}, {stay_id: 3}, {stay_id: 4}]

  - name: dka_breach_boundaries
    model: breaches
    given:
      - input: ref('stg_icustays')
        format: sql
        rows: >-
          select n as stay_id, n as hadm_id, timestamp '2150-01-10' as intime,
          if(n = 20, timestamp '2150-01-10 11:00', timestamp '2150-01-13') as outtime from range(1, 33) as t (n)
      - {input: ref('admission_windows'), rows: [{hadm_id: 24, deathtime: "2150-01-10 10:05"}]}
      - input: ref('emar_coverage')
        format: sql
        rows: select n as hadm_id, timestamp '2150-01-10' as first_entry from range(1, 33) as t (n) where n not in (12, 26, 27, 32)
      - input: ref('events')
        format: sql
        rows: |
          select stay_id, kind || minutes as ref, kind, timestamp '2150-01-10' + to_minutes(minutes) as started_at,
              started_at + to_minutes(if(kind in ('infusion', 'dextrose', 'replacement'), figure::int, 0)) as ended_at,
              started_at + interval 30 minute as reported_at, figure::decimal(18, 4) as result
          from (values -- The figure is a result, or the minutes that an infusion ran.
              (1, 0, 'infusion', 2000), (1, 600, 'glucose', 199), (1, 720, 'dextrose', 600),     -- dextrose just in time
              (2, 0, 'infusion', 2000), (2, 600, 'fingerstick', 199), (2, 721, 'dextrose', 600), -- and just late
              (3, 0, 'infusion', 2000), (3, 600, 'glucose', 200),                                -- not yet due
              (4, 0, 'infusion', 2000), (4, 600, 'glucose', 199), (4, 720, 'fingerstick', 200),  -- high again
              (5, 600, 'glucose', 150), (5, 620, 'bolus', 0),                                    -- a push without dextrose
              (6, 0, 'infusion', 2000), (6, 1321, 'glucose', 150),                               -- due after the window
              (7, 0, 'infusion', 390), (7, 300, 'potassium', 3.4), (7, 540, 'replacement', 0),   -- held and replaced in time
              (8, 0, 'infusion', 391), (8, 300, 'potassium', 3.4), (8, 540, 'replacement', 0),   -- held a minute late
              (9, 0, 'infusion', 2000), (9, 300, 'potassium', 3.5),                              -- not low
              (10, 0, 'infusion', 2000), (10, -200, 'potassium', 3.0), (10, 60, 'potassium', 4), -- low before the ICU
              (11, 300, 'potassium', 3.4), (11, 541, 'replacement', 0),                          -- replaced a minute late
              (12, 300, 'potassium', 3.4),                                                       -- without eMAR
              (13, 60, 'infusion', 2000), (13, -200, 'potassium', 3.0), (13, 60, 'potassium', 3.5), -- insulin waited
              (14, 0, 'infusion', 600), (14, 540, 'long_acting', 0),                             -- an overlap of 1 hour
              (15, 0, 'infusion', 600), (15, 541, 'long_acting', 0),                             -- a minute less
              (16, 0, 'infusion', 600), (16, 360, 'short_acting', 0),                            -- still acting
              (17, 0, 'infusion', 600), (17, 359, 'short_acting', 0),                            -- worn off
              (18, 0, 'infusion', 600), (18, 840, 'infusion', 900),                              -- a pause of 4 hours
              (19, 0, 'infusion', 600), (19, 841, 'infusion', 900),                              -- a minute more
              (20, 0, 'infusion', 600),                                                          -- an hour before leaving
              (21, 0, 'infusion', 1441),                                                         -- ends after the window
              (22, 0, 'infusion', 600), (22, -840, 'long_acting', 0),                            -- basal insulin a day earlier
              (23, 0, 'infusion', 600), (23, -60, 'unnamed', 0),                                 -- which may have been basal
              (24, 0, 'infusion', 600),                                                          -- stopped at death
              (25, 0, 'infusion', 600), (25, 60, 'pump', 1),                                     -- has an insulin pump
              (26, 0, 'infusion', 239), (27, 0, 'infusion', 240),                                -- a dose before the ICU might overlap
              (28, 0, 'infusion', 2000), (28, 300, 'potassium', 3.3), (28, 390, 'replacement', 0), -- replaced, so it may run
              (29, 0, 'infusion', 2000), (29, 300, 'potassium', 3.3), (29, 391, 'replacement', 0), -- a minute late for that
              (30, 0, 'infusion', 2000), (30, 300, 'potassium', 3.2), (30, 300, 'replacement', 0), -- too low for that
              (31, 0, 'infusion', 2000), (31, 300, 'potassium', 3.4), (31, 200, 'replacement', 101), -- already running
              (32, 0, 'infusion', 2000), (32, -200, 'potassium', 3.4)                            -- perhaps replaced unseen
          ) as events (stay_id, minutes, kind, figure)
    expect:
      rows:
        - {stay_id: 2, breach: dextrose, seen: true, doubtful: null}
        - {stay_id: 5, breach: dextrose, seen: true, doubtful: null}
        - {stay_id: 8, breach: low_potassium, seen: true, doubtful: null}
        - {stay_id: 10, breach: low_potassium, seen: true, doubtful: null}
        - {stay_id: 11, breach: replacement, seen: true, doubtful: null}
        - {stay_id: 12, breach: replacement, seen: false, doubtful: null}
        - {stay_id: 15, breach: overlap, seen: true, doubtful: false}
        - {stay_id: 17, breach: overlap, seen: true, doubtful: false}
        - {stay_id: 19, breach: overlap, seen: true, doubtful: false}
        - {stay_id: 20, breach: overlap, seen: false, doubtful: false}
        - {stay_id: 23, breach: overlap, seen: true, doubtful: true}
        - {stay_id: 24, breach: overlap, seen: false, doubtful: false}
        - {stay_id: 25, breach: overlap, seen: true, doubtful: true}
        - {stay_id: 26, breach: overlap, seen: false, doubtful: false}
        - {stay_id: 27, breach: overlap, seen: true, doubtful: false}
        - {stay_id: 29, breach: low_potassium, seen: true, doubtful: null}
        - {stay_id: 30, breach: low_potassium, seen: true, doubtful: null}
        - {stay_id: 32, breach: low_potassium, seen: false, doubtful: null}

  - name: dka_resolution_boundaries
    given:
      - input: ref('cases')
        format: sql
        rows: select n as subject_id, n as hadm_id, n as stay_id from range(1, 23) as t (n)
      - input: ref('stg_icustays')
        format: sql
        rows: select n as subject_id, n as hadm_id, n as stay_id, timestamp '2150-01-10' as intime from range(1, 22) as t (n)
      - input: ref('admission_windows')
        rows: [{hadm_id: 3, summary_refs: note}, {hadm_id: 4, summary_refs: note}, {hadm_id: 16, summary_refs: note}]
      - input: ref('breaches')
        rows:
          - {stay_id: 3, breach: overlap, seen: true}
          - {stay_id: 16, breach: overlap, seen: true}
          - {stay_id: 17, breach: overlap, seen: false}
      - input: ref('events')
        format: sql
        rows: |
          with draws as (
              select * from (values
                  (1, 1440, 199, 15, 12, null),                  -- at every limit, in the window's last minute
                  (2, 1441, 150, 20, 10, 7.4), (2, 1080, 150, 12, 16, 7.2), -- resolved a minute late
                  (3, 1200, 200, 20, 10, 7.4),                   -- glucose not yet under 200
                  (4, 1200, 150, 15, 13, 7.30),                  -- one marker of three, and a summary
                  (5, 1200, 150, 14, 12, 7.31),                  -- gap and pH
                  (6, 1200, 150, 15, 13, null),                  -- the missing pH would decide
                  (7, 1200, 150, 14, 13, null),                  -- and here it would not
                  (8, 1079, 300, 10, 20, 7.1),                   -- too early to show persistence
                  (9, 1800, 300, 10, 20, 7.1),                   -- the latest draw that does
                  (10, 600, 150, 20, 10, 7.4), (10, 1200, 300, 14, 16, 7.2), -- a relapse
                  (11, 600, 150, 15, 13, null), (12, 600, 150, 15, 13, null), -- a pH 2 hours on, and a minute more
                  (13, 600, 240, 18, 14, null), (14, 1200, 240, 18, 14, null), -- ketones of 0.5, and of 0.6
                  (15, 1200, 150, 12, 18, 7.2), (21, 1200, 150, 12, 18, 7.2), -- creatinine up 0.3, and 0.2
                  (16, 600, 150, 20, 10, 7.4), (17, 600, 150, 20, 10, 7.4), -- a breach, and one that cannot be seen
                  (18, 600, 150, 20, 10, 7.4),                   -- no infusion
                  (19, 600, 150, 20, 10, 7.4), (19, 0, 500, 18, 25, 7.30), -- never acidotic
                  (20, 600, 150, 20, 10, 7.4), (20, 241, 500, 8, 25, 7.1) -- first acidotic a minute too late
              ) as t (stay_id, minutes, glucose, bicarbonate, anion_gap, ph)
              union all select n, -60, 500, 17, 13, null from range(1, 22) as t (n) where n not in (19, 20)
          )
          select stay_id, kind || minutes as ref, kind, timestamp '2150-01-10' + to_minutes(minutes) as started_at,
              started_at as ended_at, result::decimal(18, 4) as result, [ref] as refs
          from (
              select stay_id, minutes, unnest(['glucose', 'bicarbonate', 'anion_gap', 'ph']) as kind,
                  unnest([glucose, bicarbonate, anion_gap, ph]) as result from draws
              union all select n, 30, 'infusion', 0 from range(1, 22) as t (n) where n != 18
              union all values (11, 720, 'ph', 7.35), (12, 721, 'ph', 7.35), (13, 600, 'ketones', 0.5), (14, 1200, 'ketones', 0.6),
                  (15, -60, 'creatinine', 0.9), (15, 1200, 'creatinine', 1.2), (21, -60, 'creatinine', 0.9), (21, 1200, 'creatinine', 1.1)
          )
          where result is not null
    expect:
      format: csv
      rows: |
        stay_id,verdict,settled
        1,yes,true
        2,no,true
        3,no,true
        4,no,false
        5,yes,true
        6,lack_of_data,true
        7,no,true
        8,lack_of_data,true
        9,no,true
        10,yes,true
        11,yes,true
        12,lack_of_data,true
        13,yes,true
        14,no,true
        15,ambiguous,true
        16,no,false
        17,lack_of_data,true
        18,lack_of_data,true
        19,lack_of_data,true
        20,lack_of_data,true
        21,no,true
        22,lack_of_data,true
