# One patient a boundary. Each stays from 10 to 20 January, with the basic tests unless a line says otherwise.
unit_tests:
  - name: ams_workup_boundaries
    given:
      - input: ref('cultures')
        format: sql
        rows: select 0 as subject_id, 'URINE' as specimen, timestamp '2150-01-01' as drawn_at
      - input: ref('stg_discharge')
        rows: []
      - input: ref('vital_signs')
        format: sql
        rows: select 0 as subject_id, 'reading' as ref, 'temperature' as vital, 37.0 as result, timestamp '2150-01-01' as charttime
      - input: ref('cases')
        format: sql
        rows: select n as subject_id, n as hadm_id from range(1, 17) as t (n)
      - input: ref('admission_windows')
        format: sql
        rows: >-
          select n as subject_id, n as hadm_id, 'admission' as ref, timestamp '2150-01-10' as arrival,
          timestamp '2150-01-20' as departure, if(n = 14, null, 'summary') as summary_refs from range(1, 17) as t (n) where n != 15
      - input: ref('stg_diagnoses_icd')
        rows: [{hadm_id: 9, icd_version: 9, icd_code: "5715"}, {hadm_id: 10, icd_version: 10, icd_code: K7460}]
      - input: ref('stg_poe')
        rows:
          - {hadm_id: 6, ref: order, transaction_type: New, order_subtype: CT Scan}
          - {hadm_id: 7, ref: order, transaction_type: New, order_subtype: CT Scan}
          - {hadm_id: 8, ref: order, transaction_type: D/C, order_subtype: CT Scan}
          - {hadm_id: 16, ref: order, transaction_type: New, order_subtype: CT Scan}
      - input: ref('imaging_reports')
        format: sql
        rows: |
          select n as subject_id, n as note_id, 'report' as ref, if(n = 5, 'mri', 'ct') as modality, n = 16 as done_elsewhere,
              timestamp '2150-01-10' - to_minutes(if(n = 8, 1, 0)) as charttime,
              case n
                  when 2 then 'CT HEAD W/ CONTRAST' when 3 then 'CT HEAD W/ & W/O CONTRAST' when 4 then 'CTA HEAD AND CTA NECK'
                  when 5 then 'MR HEAD W/ CONTRAST' when 7 then 'CT CHEST W/O CONTRAST'
                  when 16 then 'SECOND OPINION CT TORSO' else 'CT HEAD W/O CONTRAST'
              end as exam
          from range(1, 17) as t (n) where n != 6
      - input: ref('stg_radiology')
        format: sql
        rows: >-
          select n as note_id, if(n = 4, 'Images were first obtained without' || chr(10) || 'intravenous contrast.', '') as text
          from range(1, 17) as t (n)
      - input: ref('lab_results')
        format: sql
        rows: |
          select n as subject_id, 'lab' as ref, analyte, itemid, timestamp '2150-01-10' + to_minutes(minutes) as charttime
          from (
              select n, unnest(['glucose', 'sodium', 'white_cells', null, if(n in (11, 12), null, 'calcium')]),
                  unnest([0, 0, 0, 51486, 0]), 0
              from range(1, 17) as t (n) where n != 13
              union all values (9, null, 50866, -1), (10, null, 50866, 14400), (12, null, 50808, 5)
          ) as labs (n, analyte, itemid, minutes)
    expect:
      rows:
        - {hadm_id: 1, verdict: "yes", settled: false}
        - {hadm_id: 2, verdict: "no", settled: false} # with contrast only
        - {hadm_id: 3, verdict: "yes", settled: false} # with and without
        - {hadm_id: 4, verdict: "yes", settled: false} # an angiogram that began with plain images
        - {hadm_id: 5, verdict: "yes", settled: false} # an MRI
        - {hadm_id: 6, verdict: lack_of_data, settled: false} # an order alone
        - {hadm_id: 7, verdict: "no", settled: false} # the order was for the chest
        - {hadm_id: 8, verdict: "no", settled: false} # a scan from before arrival
        - {hadm_id: 9, verdict: "no", settled: false} # cirrhosis, with ammonia from before arrival
        - {hadm_id: 10, verdict: "yes", settled: false} # and from the moment of discharge
        - {hadm_id: 11, verdict: "no", settled: false} # no calcium
        - {hadm_id: 12, verdict: "yes", settled: false} # free calcium
        - {hadm_id: 13, verdict: lack_of_data, settled: false} # no results at all
        - {hadm_id: 14, verdict: lack_of_data, settled: true} # no summary
        - {hadm_id: 15, verdict: lack_of_data, settled: true} # no such admission
        - {hadm_id: 16, verdict: lack_of_data, settled: false} # a reading of outside images answers no order
