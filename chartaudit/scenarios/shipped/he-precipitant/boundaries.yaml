# One patient a boundary. Each arrives at noon on 10 January, and has the usual checks unless a line says otherwise.
unit_tests:
  - name: he_precipitant_boundaries
    given:
      - input: ref('stg_discharge')
        rows: []
      - input: ref('cases')
        format: sql
        rows: select n as subject_id, n as hadm_id from range(1, 17) as t (n)
      - input: ref('admission_windows')
        format: sql
        rows: >-
          select n as subject_id, n as hadm_id, 'admission' as ref, timestamp '2150-01-10 12:00' as arrival,
          timestamp '2150-01-20' as departure, if(n = 14, null, 'summary') as summary_refs from range(1, 17) as t (n) where n != 15
      - input: ref('stg_diagnoses_icd')
        rows:
          - {subject_id: 6, hadm_id: 6, icd_version: 10, icd_code: K7031}
          - {subject_id: 7, hadm_id: 7, icd_version: 9, icd_code: "78959"}
          - {subject_id: 8, hadm_id: 8, icd_version: 10, icd_code: R188}
          - {subject_id: 9, hadm_id: 9, icd_version: 10, icd_code: R188}
          - {subject_id: 10, hadm_id: 10, icd_version: 10, icd_code: N179}
      - input: ref('cultures')
        format: sql
        rows: >-
          select n as subject_id, 'culture' as ref, unnest(['BLOOD CULTURE', 'URINE']) as specimen, n = 11 as date_only,
          if(n in (11, 12), timestamp '2150-01-10', timestamp '2150-01-10 13:00') as drawn_at from range(1, 17) as t (n)
      - input: ref('imaging_reports')
        format: sql
        rows: >-
          select n as subject_id, 'report' as ref, if(n = 13, 'CT HEAD W/O CONTRAST', 'CHEST (PA & LAT)') as exam,
          n = 16 as done_elsewhere, timestamp '2150-01-10 13:00' as charttime from range(1, 17) as t (n)
      - input: ref('lab_results')
        format: sql
        rows: |
          select n as subject_id, n as specimen_id, 'lab' as ref, analyte, itemid, result::decimal(18, 4) as result,
              timestamp '2150-01-10 12:00' + to_minutes((hours * 60)::int) as charttime
          from (
              select n, unnest(['sodium', 'potassium', 'creatinine', 'hemoglobin']), 0, unnest([130, 3.3, 1, 11]), 1
              from range(1, 17) as t (n)
              union all values
                  (1, 'sodium', 0, 150, 2), (2, 'sodium', 0, 129, 2), (3, 'sodium', 0, 151, 2),
                  (4, 'potassium', 0, 3.2, 48), (5, 'potassium', 0, 3.2, 48.1), (6, 'potassium', 0, 2.5, 2),
                  (7, null, 52065, 500, 48), (7, null, 51125, 50, 48),
                  (8, null, 52065, 500, 3), (8, null, 51125, 49, 3),
                  (9, null, 52065, 500, 48.1), (9, null, 51125, 90, 48.1)
          ) as labs (n, analyte, itemid, result, hours)
    expect:
      rows:
        - {hadm_id: 1, verdict: "no", settled: false} # every electrolyte at its limit
        - {hadm_id: 2, verdict: "yes", settled: false}
        - {hadm_id: 3, verdict: "yes", settled: false}
        - {hadm_id: 4, verdict: "yes", settled: false} # at the window's last moment
        - {hadm_id: 5, verdict: "no", settled: false} # just after it
        - {hadm_id: 6, verdict: lack_of_data, settled: false} # a trigger, but ascites was not tapped
        - {hadm_id: 7, verdict: "yes", settled: false} # exactly 250 neutrophils
        - {hadm_id: 8, verdict: "no", settled: false} # 245, of 500 cells
        - {hadm_id: 9, verdict: lack_of_data, settled: false} # tapped too late
        - {hadm_id: 10, verdict: "yes", settled: false} # a billed trigger
        - {hadm_id: 11, verdict: "no", settled: false} # cultures dated the day of arrival
        - {hadm_id: 12, verdict: lack_of_data, settled: false} # and timed before it
        - {hadm_id: 13, verdict: lack_of_data, settled: false} # no chest imaging
        - {hadm_id: 14, verdict: lack_of_data, settled: true} # no summary
        - {hadm_id: 15, verdict: lack_of_data, settled: true} # no such admission
        - {hadm_id: 16, verdict: lack_of_data, settled: false} # a film made before arrival, and read here
