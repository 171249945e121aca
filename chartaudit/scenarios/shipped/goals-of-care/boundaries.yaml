unit_tests:
  - name: goals_of_care_strata
    given:
      - input: ref('cases')
        format: sql
        rows: select n as subject_id, n as hadm_id from range(1, 12) as t (n)
      # 11 is not in the source.
      - input: ref('admission_windows')
        format: sql
        rows: >-
          select n as subject_id, n as hadm_id, 'stay' as ref, timestamp '2150-01-09' as arrival,
          timestamp '2150-01-20' as departure, n = 9 as died, if(n = 1, null, 'note') as summary_refs
          from range(1, 11) as t (n)
      - input: ref('stg_discharge')
        format: sql
        rows: |
          select n as subject_id, n as hadm_id, text from (values
              (2, 'Goals of' || chr(10) || 'care were discussed.'), -- across a line break
              (3, '# CODE: Full (confirmed)'),
              (4, '# CODE: DNR/DNI # PE: confirmed on CT'),         -- listed only, and billed as palliative
              (5, 'Palliative radiation was given.'),               -- a consultation was ordered
              (6, 'A family meeting was held.'),
              (7, 'Recovered.'),                                    -- the consultation's only order cancels it
              (8, 'Recovered.'),                                    -- 428 is heart failure in ICD-9 alone
              (9, 'Died.'),                                         -- death needs no code
              (10, 'Recovered.')                                    -- C76 is just short of the metastatic codes
          ) as notes (n, text)
      - input: ref('stg_diagnoses_icd')
        format: sql
        rows: >-
          select n as subject_id, n as hadm_id, icd_code as ref, icd_version, icd_code from (values
          (1, 10, 'Z515'), (2, 10, 'C787'), (3, 9, '4280'), (4, 10, 'C770'), (4, 10, 'Z515'), (5, 9, '1985'),
          (6, 10, 'G309'), (7, 9, '29420'), (8, 10, '4280'), (10, 10, 'C760')) as codes (n, icd_version, icd_code)
      - input: ref('code_statuses')
        rows: [{subject_id: 4, hadm_id: 4, ref: status}]
      - input: ref('stg_poe')
        rows:
          - {subject_id: 5, hadm_id: 5, ref: order, transaction_type: New, order_subtype: Palliative Care/Ethics Support}
          - {subject_id: 7, hadm_id: 7, ref: order, transaction_type: D/C, order_subtype: Palliative Care}
    expect:
      format: csv
      rows: |
        hadm_id,verdict,settled
        1,lack_of_data,true
        2,yes,false
        3,yes,false
        4,no,false
        5,lack_of_data,false
        6,ambiguous,false
        7,no,false
        8,lack_of_data,false
        9,no,false
        10,lack_of_data,false
        11,lack_of_data,true
