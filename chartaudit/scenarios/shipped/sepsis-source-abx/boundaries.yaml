# The summary decides, so the rule only sorts cases, and settles none that has one.
unit_tests:
  - name: sepsis_source_abx_strata
    given:
      - input: ref('antibiotics')
      - input: ref('cases')
        format: sql
        rows: select n as subject_id, n as hadm_id from range(1, 12) as t (n)
      - input: ref('admission_windows')
        format: sql
        rows: >-
          select n as subject_id, n as hadm_id, 'admission' as ref, timestamp '2150-01-10' as arrival,
          timestamp '2150-01-20' as departure, if(n = 9, null, 'note') as summary_refs
          from range(1, 12) as t (n) where n != 10
      - input: ref('stg_radiology')
        rows:
          - {subject_id: 1, ref: ct, charttime: "2150-01-10", text: "INDICATION: abscess? IMPRESSION: No mass or abscess."}
          - {subject_id: 1, ref: us, charttime: "2150-01-10", text: "IMPRESSION: Non-obstructing renal stone."}
          - {subject_id: 2, ref: ct, charttime: "2150-01-10", text: "IMPRESSION: No free air. Obstructing 8 mm left UVJ stone."}
          - {subject_id: 3, ref: ct, charttime: "2150-01-10", text: "IMPRESSION: Pelvic abscess."}
          - {subject_id: 4, ref: ct, charttime: "2150-01-10", text: "IMPRESSION: Pelvic abscess."}
      - input: ref('stg_procedures_icd')
        rows: [{hadm_id: 4, ref: drain, icd_version: 10, icd_code: 0W9G30Z}]
      - input: ref('stg_poe')
        rows:
          - {hadm_id: 3, ref: order, order_subtype: Interventional Radiology}
          - {hadm_id: 4, ref: order, order_subtype: Interventional Radiology}
      - input: ref('cultures')
        format: sql
        rows: >-
          select n as subject_id, 1 as micro_specimen_id, timestamp '2150-01-10' as drawn_at, true as grew
          from range(5, 12) as t (n)
      - input: ref('stg_microbiologyevents')
        format: sql
        rows: |
          select *, 1 as micro_specimen_id, org_name[1] as ref, null::bigint as hadm_id, 'CEFEPIME' as ab_name,
              'R' as interpretation, timestamp '2150-01-12' as storetime
          from (values
              (5, 'URINE', 'ESCHERICHIA COLI'), (6, 'URINE', 'ESCHERICHIA COLI'),
              (7, 'URINE', 'ESCHERICHIA COLI'), (7, 'SPUTUM', 'STAPH AUREUS COAG +'),
              (8, 'URINE', 'ESCHERICHIA COLI'), (8, 'MRSA SCREEN', 'STAPH AUREUS COAG +'),
              (11, 'MRSA SCREEN', 'STAPH AUREUS COAG +')
          ) as results (subject_id, spec_type_desc, org_name)
      - input: ref('antibiotic_records')
        rows:
          - {subject_id: 5, ref: dose, agent: cefepime, shown_by: given, started_at: "2150-01-14 00:00"}
          - {subject_id: 6, ref: dose, agent: cefepime, shown_by: given, started_at: "2150-01-14 00:01"}
          - {subject_id: 11, ref: dose, agent: cefepime, shown_by: given, started_at: "2150-01-14 00:01"}
    expect:
      rows:
        - {hadm_id: 1, verdict: "yes", settled: false}  # a focus feared and denied
        - {hadm_id: 2, verdict: "no", settled: false}  # a focus left alone
        - {hadm_id: 3, verdict: lack_of_data, settled: false}  # drainage only ordered
        - {hadm_id: 4, verdict: "yes", settled: false}  # drained
        - {hadm_id: 5, verdict: "yes", settled: false}  # an inactive drug until the deadline
        - {hadm_id: 6, verdict: "no", settled: false}  # and a minute past it
        - {hadm_id: 7, verdict: ambiguous, settled: false}  # two organisms
        - {hadm_id: 8, verdict: "yes", settled: false}  # one of them only on a screen
        - {hadm_id: 9, verdict: lack_of_data, settled: true}  # no summary
        - {hadm_id: 10, verdict: lack_of_data, settled: true}  # no such admission
        - {hadm_id: 11, verdict: "yes", settled: false}  # resistance only on a screen
