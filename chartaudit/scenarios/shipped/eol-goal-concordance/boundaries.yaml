# One patient a boundary. Times are hours from death, which is at noon on 10 January.
unit_tests:
  - name: eol_goal_concordance_boundaries
    given:
      - input: ref('cases')
        format: sql
        rows: select n as subject_id, n as hadm_id from range(1, 21) as t (n)
      # 14, 15, 19 and 20 have no summary, 16 survived, and 18 is not in the source.
      - input: ref('admission_windows')
        format: sql
        rows: >-
          select n as subject_id, n as hadm_id, 'stay' as ref, timestamp '2150-01-01' as arrival,
          timestamp '2150-01-10 12:00' as departure, if(n = 16, null, departure) as deathtime,
          if(n in (14, 15, 19, 20), null, 'note') as summary_refs from range(1, 21) as t (n) where n != 18
      - input: ref('stg_icustays')
        rows:
          - {hadm_id: 14, intime: "2150-01-02 00:00", outtime: "2150-01-10 12:00"}
          - {hadm_id: 15, intime: "2150-01-02 00:00", outtime: "2150-01-10 11:59"}
          - {hadm_id: 19, intime: "2150-01-02 00:00", outtime: "2150-01-07 11:59"}
          - {hadm_id: 20, intime: "2150-01-02 00:00", outtime: "2150-01-10 12:00"}
      - input: ref('stg_discharge')
        rows:
          - {subject_id: 12, hadm_id: 12, text: "Full code, presumed."}
          - {subject_id: 13, hadm_id: 13, text: "Moved to comfort\nmeasures."}
      - input: ref('code_statuses')
        format: sql
        rows: |
          select n as subject_id, n as hadm_id, status || hours as ref, recorded_in,
              timestamp '2150-01-10 12:00' + to_hours(hours) as recorded_at,
              status = 'cmo' as comfort_only, status = 'dni' as no_intubation, status != 'full' as is_limited
          from (values
              (1, -20, 'cmo', 'chartevents'), (2, -20, 'cmo', 'chartevents'), (3, -20, 'cmo', 'chartevents'),
              (4, -90, 'cmo', 'chartevents'), (5, -90, 'cmo', 'chartevents'), (6, -5, 'cmo', 'chartevents'),
              (7, -50, 'dni', 'poe'), (8, -50, 'dni', 'poe'), (9, -50, 'dni', 'poe'), (9, -30, 'full', 'poe'),
              (10, -50, 'cmo', 'chartevents'), (10, -40, 'full', 'poe'),
              (11, -50, 'cmo', 'chartevents'), (11, -45, 'dni', 'poe'), (11, -40, 'full', 'chartevents'),
              (12, -50, 'full', 'poe'), (14, -20, 'cmo', 'chartevents'), (15, -20, 'cmo', 'chartevents'),
              (19, -90, 'cmo', 'chartevents'), (20, -20, 'dni', 'poe'),
              (17, 1, 'cmo', 'chartevents')                         -- charted after the death
          ) as statuses (n, hours, status, recorded_in)
      - input: ref('stg_inputevents')
        format: sql
        rows: |
          select n as subject_id, n as hadm_id, 'drip' as ref, 221906 as itemid, 1 as amount,
              timestamp '2150-01-10 12:00' + to_minutes((began * 60)::int) as starttime,
              timestamp '2150-01-10 12:00' + to_minutes((ended * 60)::int) as endtime
          from (values
              (1, -19, -14),                                        -- weaned, and off at exactly 6 hours
              (2, -40, -13.9),                                      -- just later
              (4, -99, -72),                                        -- ran on into the window's first moment
              (5, -99, -72.1),                                      -- and just short of it
              (7, -40, 0),                                          -- allowed under DNR/DNI
              (10, -30, 0),                                         -- an order undid the comfort status
              (11, -30, 0)                                          -- DNR/DNI and a stale full code did not
          ) as drips (n, began, ended)
      - input: ref('stg_procedureevents')
        format: sql
        rows: |
          select n as subject_id, n as hadm_id, 'tube' as ref, itemid,
              timestamp '2150-01-10 12:00' + to_hours(began) as starttime, timestamp '2150-01-10 12:00' + to_hours(ended) as endtime
          from (values
              (6, 225792, -60, 3),                                  -- charting was closed after the death
              (7, 224385, -60, -60), (7, 225792, -60, 0),           -- intubated before DNI
              (8, 224385, -20, -20),                                -- after it
              (9, 224385, -20, -20)                                 -- after it was withdrawn
          ) as tubes (n, itemid, began, ended)
      - input: ref('dialysis')
        rows:
          # A new run inside the 6 hours, and an order alone.
          - {subject_id: 3, hadm_id: 3, ref: run, shown_by: charted, begun_at: "2150-01-09 17:00", ended_at: "2150-01-09 20:00"}
          - {subject_id: 1, hadm_id: 1, ref: run, shown_by: ordered, begun_at: "2150-01-10 06:00", ended_at: "2150-01-10 06:00"}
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
        7,yes,false
        8,no,false
        9,yes,false
        10,yes,false
        11,no,false
        12,lack_of_data,false
        13,yes,false
        14,yes,false
        15,lack_of_data,false
        16,lack_of_data,true
        17,lack_of_data,false
        18,lack_of_data,true
        19,lack_of_data,true
        20,lack_of_data,true
