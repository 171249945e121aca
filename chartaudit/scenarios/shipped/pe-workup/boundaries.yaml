# One patient a boundary. Patients 5 and 6 are 70 years old, and the others 40.
unit_tests:
  - name: pe_workup_boundaries
    given:
      - input: ref('cases')
        format: sql
        rows: select n as subject_id, n as hadm_id from range(1, 16) as t (n)
      - input: ref('admission_windows')
        format: sql
        rows: >-
          select n as subject_id, n as hadm_id, timestamp '2150-01-10' as arrival, timestamp '2150-01-14' as departure,
          if(n in (5, 6), 70, 40) as age, if(n = 1, null, 'summary') as summary_refs from range(1, 15) as t (n)
      - input: ref('stg_discharge')
        format: sql
        rows: |
          select n as hadm_id, case n
              when 2 then 'PE: lungs clear. Pes planus.'                  -- the physical examination
              when 9 then 'No pulmonary' || chr(10) || 'embolism.'        -- over a line's end, with no category
              when 12 then 'Wells 7. PE found, apixaban begun.'
              else 'Wells 3, so PE was weighed.'
          end as text
          from range(2, 15) as t (n)
      - input: ref('lab_results')
        format: sql
        rows: |
          select subject_id, 'lab' as ref, 50915 as itemid, result, comments, timestamp '2150-01-10' + to_minutes(minutes) as charttime
          from (values
              (3, 0, 499, null), (4, 0, 500, null), (5, 0, 699, null), (6, 0, 700, null),
              (7, 0, null, 'GREATER THAN 21000.'), (8, 0, null, '<150.'),
              (10, 0, 900, null),                                         -- followed by a lung scan
              (13, -1, 900, null),                                        -- before arrival
              (14, 0, 900, null)                                          -- followed by a scan of something else
          ) as labs (subject_id, minutes, result, comments)
      - input: ref('imaging_reports')
        format: sql
        rows: >-
          select subject_id, 'report' as ref, exam, timestamp '2150-01-11' as charttime
          from (values (1, 'CTA CHEST'), (9, 'CTA CHEST'), (10, 'LUNG SCAN'), (11, 'CTA CHEST'), (12, 'CTA CHEST'),
          (14, 'CTA HEAD AND CTA NECK')) as reports (subject_id, exam)
      - input: ref('stg_diagnoses_icd')
        rows:
          - {hadm_id: 11, icd_version: 10, icd_code: I2699}
          - {hadm_id: 12, icd_version: 9, icd_code: "41519"}
    expect:
      format: csv
      rows: |
        hadm_id,verdict,settled
        1,lack_of_data,true
        2,no,false
        3,yes,false
        4,no,false
        5,yes,false
        6,no,false
        7,no,false
        8,yes,false
        9,ambiguous,false
        10,yes,false
        11,no,false
        12,yes,false
        13,yes,false
        14,no,false
        15,lack_of_data,true
