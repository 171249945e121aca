# One patient a boundary. Each takes apixaban at home, and leaves at noon on 10 January.
unit_tests:
  - name: med_reconciliation_boundaries
    given:
      - input: ref('cases')
        format: sql
        rows: select n as subject_id, n as hadm_id, n as stay_id from range(1, 16) as t (n)
      - input: ref('admission_windows')
        format: sql
        rows: >-
          select n as subject_id, n as hadm_id, 'admission' as ref, timestamp '2150-01-01' as arrival,
          timestamp '2150-01-10 12:00' as departure, n = 8 as died, if(n = 9, null, 'note') as summary_refs
          from range(1, 16) as t (n) where n != 13
      - input: ref('stg_edstays')
        format: sql
        rows: >-
          select n as stay_id, if(n = 12, 99, n) as hadm_id, timestamp '2150-01-01' as intime,
          timestamp '2150-01-01 06:00' as outtime from range(1, 16) as t (n)
      - input: ref('stg_medrecon')
        format: sql
        rows: |
          select n as stay_id, 'home' as ref, 'apixaban [Eliquis]' as name, 'Direct Factor Xa Inhibitors' as etcdescription
          from range(1, 16) as t (n) where n != 10
          union all values (1, 'minor', 'ferrous sulfate', 'Minerals and Electrolytes - Iron')
      - input: ref('emar_coverage')
        rows: [{hadm_id: 2}, {hadm_id: 3}, {hadm_id: 6}]
      - input: ref('administrations')
        rows:
          - {subject_id: 2, drug: Apixaban, given_at: "2150-01-09 12:00"}
          - {subject_id: 3, drug: Apixaban, given_at: "2150-01-09 11:59"}
      - input: ref('stg_prescriptions')
        rows:
          - {hadm_id: 4, ref: order, drug: Apixaban, stoptime: "2150-01-09 12:00"}
          - {hadm_id: 5, ref: order, drug: Apixaban, stoptime: "2150-01-09 11:59"}
          - {hadm_id: 6, ref: order, drug: Apixaban, stoptime: "2150-01-10 12:00"}
          - {hadm_id: 14, ref: charge, drug: Apixaban}
          - {hadm_id: 15, ref: order, drug: Apixaban, route: PO}
      - input: ref('stg_discharge')
        format: sql
        rows: >-
          select n as hadm_id, 'Brief Hospital Course: ' || if(n = 7, 'Apixaban was stopped.', '')
          || ' Medications on Admission: 1. Apixaban Discharge Medications: '
          || case n when 1 then '1. Apixaban' when 11 then '___' else '1. Senna' end || ' Discharge Disposition: Home' as text
          from range(1, 16) as t (n) where n != 9
    expect:
      rows:
        - {hadm_id: 1, verdict: "no", settled: false}           # only a supplement is dropped
        - {hadm_id: 2, verdict: "yes", settled: false}          # given exactly 24 hours before
        - {hadm_id: 3, verdict: ambiguous, settled: false}      # and a minute earlier
        - {hadm_id: 4, verdict: "yes", settled: false}          # no eMAR, so the order stands in
        - {hadm_id: 5, verdict: ambiguous, settled: false}      # but it ended too soon
        - {hadm_id: 6, verdict: ambiguous, settled: false}      # ordered, and eMAR shows no dose
        - {hadm_id: 7, verdict: "no", settled: false}           # the course speaks of it
        - {hadm_id: 8, verdict: lack_of_data, settled: true}    # died
        - {hadm_id: 9, verdict: lack_of_data, settled: true}    # no summary
        - {hadm_id: 10, verdict: lack_of_data, settled: true}   # no home list
        - {hadm_id: 11, verdict: lack_of_data, settled: false}  # a masked list
        - {hadm_id: 12, verdict: lack_of_data, settled: true}   # another admission's emergency stay
        - {hadm_id: 13, verdict: lack_of_data, settled: true}   # no such admission
        - {hadm_id: 14, verdict: ambiguous, settled: false}     # a pharmacy charge is no order
        - {hadm_id: 15, verdict: "yes", settled: false}         # an order with no end
