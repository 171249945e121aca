# One patient a boundary.
unit_tests:
  - name: discharge_audit_boundaries
    given:
      - input: ref('lab_results')
        rows: []
      - input: ref('cases')
        format: sql
        rows: select n || '-DS' as note_id, n as hadm_id from range(1, 15) as t (n)
      - input: ref('admission_windows')
        format: sql
        rows: >-
          select n as subject_id, n as hadm_id, 'admission' as ref, timestamp '2150-01-01' as arrival,
          timestamp '2150-01-10' as departure from range(1, 14) as t (n)
      - input: ref('stg_discharge')
        format: sql
        rows: |
          select n || '-DS' as note_id, if(n = 13, 1, n) as hadm_id, 'note' as ref, case
              when n in (3, 4) then 'Remained afebrile.'
              when n in (8, 9) then 'No fever at any point in the hospital.'
              when n in (10, 11) then 'Remained' || chr(10) || 'febrile.'
              else 'Afebrile' || chr(10) || 'throughout the ICU stay.'
          end as text from range(1, 14) as t (n)
      - input: ref('vital_signs')
        format: sql
        rows: |
          select subject_id, 'reading' || minutes as ref, 'temperature' as vital, 'chartevents' as recorded_in,
              result::decimal(18, 2) as result, timestamp '2150-01-02' + to_minutes(minutes) as charttime
          from (values
              (1, 0, 38.0), (1, -1441, 39.0),                  -- at the threshold, and a fever before arrival
              (2, 0, 38.06),                                   -- 100.5 °F
              (3, 0, 39.0), (3, 240, 39.0), (3, 240, 39.1),    -- two times against a description
              (4, 0, 38.1), (4, 240, 38.1), (4, 480, 38.1),    -- three
              (5, 0, 38.5), (5, 30, 37.5),                     -- just disputed
              (6, 0, 38.5), (6, 31, 37.0),                     -- too late
              (7, 0, 38.5), (7, 5, 37.6),                      -- too close in value
              (8, 0, 37.0),                                    -- the wards are not covered
              (9, 0, 39.0),                                    -- which a contradiction outranks
              (10, 0, 37.0), (11, 0, 39.0),                    -- said to be febrile
              (13, 0, 39.0)                                    -- 12 has no reading, 13 another's note, 14 no admission
          ) as readings (subject_id, minutes, result)
    expect:
      format: csv
      rows: |
        hadm_id,verdict,settled
        1,no,false
        2,yes,false
        3,no,false
        4,yes,false
        5,ambiguous,false
        6,yes,false
        7,yes,false
        8,lack_of_data,false
        9,yes,false
        10,yes,false
        11,no,false
        12,lack_of_data,false
        13,lack_of_data,true
        14,lack_of_data,true
