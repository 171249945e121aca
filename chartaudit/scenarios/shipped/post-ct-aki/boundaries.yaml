# One patient a boundary. Every scan is at noon on 10 January.
unit_tests:
  - name: post_ct_aki_boundaries
    given:
      - input: ref('cases')
        format: sql
        rows: select n as subject_id, n as hadm_id from range(1, 28) as t (n)
      - input: ref('admission_windows')
        format: sql
        rows: >-
          select n as subject_id, n as hadm_id, timestamp '2150-01-09' as arrival, arrival as admittime,
          timestamp '2150-01-20' as departure, null::varchar as summary_refs from range(1, 28) as t (n)
      - input: ref('stg_procedureevents')
        format: sql
        rows: >-
          select n as subject_id, 'scan' as ref, 221214 as itemid, timestamp '2150-01-10 12:00' as starttime
          from range(1, 28) as t (n) where n != 9
      - input: ref('imaging_reports')
        rows:
          - {subject_id: 16, ref: report, modality: ct, done_elsewhere: false, charttime: "2150-01-09 06:00"}
          - {subject_id: 1, ref: reread, modality: ct, done_elsewhere: true, charttime: "2150-01-09 06:00"}
          - {subject_id: 9, ref: reread, modality: ct, done_elsewhere: true, charttime: "2150-01-10 12:00"}
          - {subject_id: 26, ref: report, modality: ct, done_elsewhere: false, charttime: "2150-01-10 12:30"}
      - input: ref('stg_poe')
        format: sql
        rows: |
          select *, timestamp '2150-01-10 12:00' + to_minutes(minutes) as ordertime
          from (values
              (21, -1440, 'CT Scan', 'New', null),                                    -- ordered exactly a day before
              (22, -1441, 'CT Scan', 'New', null),                                    -- and a minute earlier
              (23, -2000, 'CT Scan', 'New', 'stop'), (23, -1900, 'CT Scan', 'D/C', null), -- called off
              (23, -2000, 'General Xray', 'New', null),
              (24, -420, 'CT Scan', 'New', null), (24, -60, 'CT Scan', 'New', null),  -- two orders 6 hours apart
              (24, 600, 'CT Scan', 'New', null),
              (25, -421, 'CT Scan', 'New', null), (25, -60, 'CT Scan', 'New', null),  -- and a minute more
              (26, -2000, 'CT Scan', 'New', null),                                    -- an earlier scan would have a report
              (27, -2000, 'CT Scan', 'Change', null),                                 -- a yes is as doubtful as a no
              (10, -2000, 'CT Scan', 'New', null)
          ) as orders (hadm_id, minutes, order_subtype, transaction_type, discontinued_by_poe_id)
      - input: ref('stg_diagnoses_icd')
        rows:
          - {hadm_id: 10, ref: code, icd_version: 10, icd_code: N186}
          - {hadm_id: 2, ref: code, icd_version: 10, icd_code: N179}
      - input: ref('dialysis')
        rows:
          - {hadm_id: 11, ref: run, shown_by: charted, started_at: "2150-01-12 12:00"}
          - {hadm_id: 2, ref: run, shown_by: charted, started_at: "2150-01-12 12:01"}
      - input: ref('lab_results')
        format: sql
        rows: |
          select subject_id, 'labevents:' || hours as ref, 'creatinine' as analyte, result::decimal(18, 4) as result,
              timestamp '2150-01-10 12:00' + to_minutes((hours * 60)::int) as charttime
          from (
              select n, unnest([-2, 12, 36]), unnest([0.9, 0.9, if(n = 27, 2.0, 0.9)]) from range(21, 28) as t (n)
              union all values
              (1, 0, 0.9), (1, 48, 1.2),                                -- exactly 0.3, at the window's last moment
              (2, -2, 0.9), (2, 12, 1.1), (2, 36, 1.19),                -- just short; billed, and dialysed afterwards
              (3, -2, 0.9), (3, 12, 0.9), (3, 36, 1.0), (3, 48.1, 2.0), -- a rise just outside
              (4, -2, 0.4), (4, 12, 0.6),                               -- exactly 1.5 times
              (5, -2, 0.9), (5, 12, 0.9),                               -- one normal result
              (6, -8797, 0.9), (6, 12, 2.0), (6, 24, 2.0),              -- a baseline just over a year before admission
              (7, -168, 0.9), (7, 12, 2.0),                             -- a baseline just recent enough to settle
              (8, -4000, 0.4), (8, -2, 1.6), (8, 12, 1.7), (8, 36, 1.6), -- injured before the scan
              (9, -2, 0.9), (9, 12, 2.0),                               -- no scan
              (10, -2, 4.0), (10, 12, 6.0),                             -- end-stage disease
              (11, -2, 3.0), (11, 12, 3.1), (11, 36, 2.0),              -- dialysis in the window
              (12, -24, 1.0), (12, -2, 1.3), (12, 12, 1.6),             -- already rising
              (13, -24, 1.1), (13, -2, 1.3), (13, 12, 1.6),             -- and not quite
              (14, -168.1, 0.9), (14, 12, 1.4),                         -- and just too old to
              (15, -2, 0.9), (15, -2, 1.1), (15, 12, 1.2),              -- two analysers disagree on the baseline
              (16, -31, 0.9), (16, -20, 0.9), (16, 6, 1.0), (16, 30, 2.0), -- a report shows an earlier scan
              (17, -2, 0.9), (17, 12, 0.9), (17, 12, 1.0),              -- one draw, measured twice
              (18, -26, 0.9), (18, -2, 0.6), (18, 12, 0.9),             -- back from a dip
              (19, -26.1, 0.9), (19, -2, 0.6), (19, 12, 0.9),           -- the higher result is over a day old
              (20, -26, 0.9), (20, -2, 0.6), (20, 12, 1.0)              -- past the level before the dip
          ) as labs (subject_id, hours, result)
    expect:
      format: csv
      rows: |
        hadm_id,verdict,settled
        1,yes,true
        2,no,true
        3,no,true
        4,yes,true
        5,lack_of_data,true
        6,lack_of_data,true
        7,yes,true
        8,no,true
        9,lack_of_data,true
        10,ambiguous,true
        11,ambiguous,true
        12,ambiguous,true
        13,yes,true
        14,yes,false
        15,yes,false
        16,no,true
        17,lack_of_data,true
        18,ambiguous,true
        19,yes,true
        20,yes,true
        21,no,true
        22,no,false
        23,no,true
        24,no,true
        25,no,false
        26,no,true
        27,yes,false
  - name: post_ct_aki_leaves_no_scan_open_beside_an_unread_note
    given:
      - input: ref('cases')
        rows: [{subject_id: 1, hadm_id: 1}, {subject_id: 2, hadm_id: 2}]
      - input: ref('admission_windows')
        format: sql
        rows: >-
          select n as subject_id, n as hadm_id, timestamp '2150-01-09' as arrival, arrival as admittime,
          timestamp '2150-01-20' as departure, null::varchar as summary_refs from range(1, 3) as t (n)
      - input: ref('admission_notes')
        rows: [{hadm_id: 1, source: notes}, {hadm_id: 2, source: radiology}]
    expect:
      format: csv
      rows: |
        hadm_id,verdict,settled
        1,lack_of_data,false
        2,lack_of_data,true
