# One patient a boundary. Every period is days 0 to 1000, and an admission's id is its patient and its day.
unit_tests:
  - name: frequent_admitter_boundaries
    given:
      - input: ref('cases')
        format: sql
        rows: >-
          select n as subject_id, timestamp '2150-01-01' as window_start,
          window_start + interval 1000 days as window_end from range(1, 11) as t (n)
      - input: ref('admission_windows')
        format: sql
        rows: |
          select subject_id, subject_id * 10000 + day as hadm_id, 'admissions:' || hadm_id as ref,
              timestamp '2150-01-01' + to_days(day) as admittime, if(day in (20, 30), null, 'note') as summary_refs,
              if(subject_id = 7, 'EU OBSERVATION', 'EW EMER.') as admission_type
          -- Admissions on days 20 and 30 have no summary.
          from (
              select subject_id, unnest(days) as day from (values
                  (1, [0, 365, 1000]),   -- a theme just close enough, and both ends of the period
                  (2, [0, 366, 1000]),   -- just too far apart
                  (3, [0, 365, 1001]),   -- the third admission is outside
                  (4, [0, 20, 30]),      -- one summary
                  (5, [0, 10, 20, 40]),  -- exactly 75%
                  (6, [0, 10, 20]),      -- under 75%
                  (7, [0, 10, 20]),      -- but for an observation stay
                  (8, [0, 10, 20]),      -- a pattern despite a missing summary
                  (9, [0, 10, 40])       -- the same digits in two ICD versions
              ) as t (subject_id, days)
          )
      - input: ref('stg_diagnoses_icd')
        format: sql
        rows: |
          from (values
              (10000, 1, 10, 'F10239'), (10365, 1, 10, 'F10231'), (20000, 1, 10, 'F10239'), (20366, 1, 10, 'F10231'),
              (30000, 1, 10, 'F10239'), (30365, 1, 10, 'F10231'), (50000, 2, 10, 'Z590'),
              (80000, 1, 9, '42823'), (80010, 1, 9, '42833'), (80010, 5, 9, 'V1581'),
              (90000, 1, 9, 'V600'), (90010, 1, 10, 'V600XXA')
          ) as codes (hadm_id, seq_num, icd_version, icd_code)
    expect:
      format: csv
      rows: |
        subject_id,verdict,settled
        1,yes,false
        2,no,false
        3,lack_of_data,true
        4,lack_of_data,true
        5,no,false
        6,lack_of_data,false
        7,no,false
        8,yes,false
        9,no,false
        10,lack_of_data,true
