# One patient a boundary. Everyone leaves at noon on 10 January.
unit_tests:
  - name: overdose_disposition_boundaries
    given:
      - input: ref('cases')
        format: sql
        rows: select n as subject_id, n as stay_id, n as hadm_id from range(1, 17) as t (n)
      # 3 left against advice, 12 died, 13 has no summary, and 16 is not in the source.
      - input: ref('admission_windows')
        format: sql
        rows: >-
          select n as subject_id, n as hadm_id, 'stay' as ref, timestamp '2150-01-08' as arrival,
          timestamp '2150-01-10 12:00' as departure, n = 12 as died, if(n = 3, 'AGAINST ADVICE', null) as discharge_location,
          if(n = 13, null, 'note') as summary_refs from range(1, 16) as t (n)
      # 14's visit led to another admission.
      - input: ref('stg_edstays')
        format: sql
        rows: >-
          select n as subject_id, n as stay_id, if(n = 14, 99, n) as hadm_id, 'visit' as ref,
          timestamp '2150-01-08' as intime, timestamp '2150-01-08 06:00' as outtime from range(1, 16) as t (n)
      - input: ref('stg_pyxis')
        rows: [{subject_id: 9, ref: cabinet, name: Naloxone, charttime: "2150-01-08 00:10"}]
      - input: ref('administrations')
        format: sql
        rows: |
          select n as subject_id, 'dose' as ref, drug, given::timestamp as given_at, ended::timestamp as ended_at
          from (values
              (1, 'Naloxone', '2150-01-10 08:00', '2150-01-10 08:00'),               -- exactly 4 hours
              (2, 'Naloxone (Narcan)', '2150-01-09 08:00', '2150-01-10 08:01'),      -- an infusion that ended just later
              (3, 'Naloxone', '2150-01-10 11:00', '2150-01-10 11:00'),
              (4, 'Buprenorphine-Naloxone', '2150-01-10 11:00', '2150-01-10 11:00')  -- not a reversal
          ) as doses (n, drug, given, ended)
      - input: ref('stg_prescriptions')
        rows: [{subject_id: 1, ref: order, drug: Naloxone, starttime: "2150-01-10 11:00"}]
      - input: ref('stg_diagnoses_icd')
        format: sql
        rows: |
          select n as subject_id, if(n = 15, 99, n) as hadm_id, icd_code as ref, icd_version, icd_code from (values
              (1, 10, 'T401X1A'), (2, 9, '96501'), (3, 10, 'T40411A'), (4, 10, 'T40601A'), (5, 9, 'E8502'),
              (5, 9, 'V6542'), (6, 10, 'T402X4A'),
              (8, 10, 'T405X1A'),                                   -- cocaine
              (9, 10, 'T402X5A'),                                   -- a side effect, with naloxone
              (10, 10, 'T401X1A'), (10, 10, 'G931'),                -- anoxic injury
              (11, 10, 'T401X1S'),                                  -- the sequel of an old overdose
              (15, 10, 'T401X1A')                                   -- in another admission
          ) as codes (n, icd_version, icd_code)
      - input: ref('stg_diagnosis')
        rows: [{subject_id: 7, stay_id: 7, ref: code, icd_version: 10, icd_code: T401X1A}]
      - input: ref('stg_poe')
        rows: [{hadm_id: 6, ref: order, transaction_type: New, order_subtype: Social Work}]
      - input: ref('stg_discharge')
        format: sql
        rows: >-
          select n as hadm_id, case n when 5 then 'Methylnaltrexone and a naloxone drip.' when 6 then 'Recovered.'
          else 'Given a naloxone' || chr(10) || 'kit.' end as text from range(1, 16) as t (n)
    expect:
      format: csv
      rows: |
        hadm_id,verdict,settled
        1,yes,false
        2,no,false
        3,yes,false
        4,yes,false
        5,no,false
        6,lack_of_data,false
        7,yes,false
        8,lack_of_data,false
        9,lack_of_data,false
        10,lack_of_data,false
        11,lack_of_data,false
        12,lack_of_data,true
        13,lack_of_data,true
        14,lack_of_data,true
        15,lack_of_data,false
        16,lack_of_data,true
