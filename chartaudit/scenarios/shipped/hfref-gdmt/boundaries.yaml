unit_tests:
  - name: hfref_gdmt_reads_fractions
    model: fractions
    given:
      - input: ref('stg_diagnoses_icd')
        rows:
          - {subject_id: 1, icd_version: 9, icd_code: "42823"}
          - {subject_id: 2, icd_version: 10, icd_code: I5032}
      - input: ref('stg_radiology')
        rows:
          - {subject_id: 1, ref: scan, text: "The calculated left ventricular ejection fraction is 37.5%."}
          - {subject_id: 2, ref: uncoded, text: "LVEF 20%"}
      - input: ref('stg_discharge')
        format: sql
        rows: |
          select 1 as subject_id, ref, timestamp '2150-01-01' as charttime, text from (values
              ('range', 'depressed (LVEF= 35-40 %)'),
              ('wrapped', 'ejection' || chr(10) || 'fraction of 25% to 30%'),
              ('recovered', 'HFrEF (EF 20%). Now LVEF>55%.'),
              ('bounds', 'EF 4%, EF 5%, EF 80%, EF 81%'),
              ('masked', 'LVEF ___. Stenosis of 30%.'),
              ('other words', 'Brief course: effusion, sat 35%')
          ) as notes (ref, text)
    expect:
      rows:
        - {ref: scan, lowest: 37.5, last_mentioned: 37.5}
        - {ref: range, lowest: 37.5, last_mentioned: 37.5}
        - {ref: wrapped, lowest: 27.5, last_mentioned: 27.5}
        - {ref: recovered, lowest: 20, last_mentioned: 55}
        - {ref: bounds, lowest: 5, last_mentioned: 80}
        - {ref: masked, lowest: null, last_mentioned: null}

  # One patient a boundary. Every discharge is on 10 January.
  - name: hfref_gdmt_boundaries
    given:
      - input: ref('cases')
        format: sql
        rows: select n as subject_id, n as hadm_id from range(1, 20) as t (n)
      - input: ref('admission_windows')
        format: sql
        rows: >-
          select n as subject_id, n as hadm_id, 'admission' as ref, timestamp '2150-01-01' as arrival,
          timestamp '2150-01-10' as departure, n = 4 as died, if(n in (7, 8), 2021, 2020) as earliest_year,
          'patient' as patient_ref from range(1, 19) as t (n)
      - input: ref('fractions')
        format: sql
        rows: |
          select n as subject_id, 'old' as ref, timestamp '2149-01-01' as charttime, 40.0::double as last_mentioned
          from range(1, 19) as t (n) where n != 3
          union all values (1, 'later', timestamp '2150-01-11', 60), (2, 'new', timestamp '2150-01-10', 41)
      - input: ref('lab_results')
        rows:
          - {subject_id: 9, ref: k, analyte: potassium, result: 5.0, hemolysed: false, charttime: "2150-01-09"}
          - {subject_id: 10, ref: k, analyte: potassium, result: 4.9, hemolysed: false, charttime: "2150-01-08"}
          - {subject_id: 10, ref: bad, analyte: potassium, result: 6.0, hemolysed: true, charttime: "2150-01-09"}
      - input: ref('stg_discharge')
        format: sql
        rows: |
          select n as subject_id, n as hadm_id, 'note' as ref,
              course || ' Discharge Medications: ' || replace(drugs, ';', chr(10)) || ' Discharge Disposition: Home' as text
          from (values
              (1, '', '1. Lisinopril;2. Carvedilol;3. Eplerenone'),  -- exactly 40%, and recovery only after discharge
              (2, '', '1. Lisinopril;2. Carvedilol;3. Eplerenone'),  -- 41%
              (3, '', '1. Lisinopril;2. Carvedilol;3. Eplerenone'),  -- no figure
              (4, '', 'None'),                                       -- died; 5 has no summary
              (6, '', '___'),
              (7, '', '1. Lisinopril;2. Carvedilol;3. Eplerenone'),  -- 2021
              (8, '', '1. Losartan;2. Bisoprolol;3. Eplerenone;4. Dapagliflozin'),
              (9, '', '1. Lisinopril;2. Carvedilol'),                -- potassium 5.0
              (10, '', '1. Lisinopril;2. Carvedilol'),               -- 4.9, then a hemolysed 6.0
              (11, '', '1. Lisinopril;2. Metoprolol Tartrate;3. Eplerenone'),
              (12, '', '1. HELD- Lisinopril. Do not restart;Lisinopril yet.;2. Carvedilol;3. Eplerenone'),
              (13, 'Lisinopril was stopped.', '1. Hydralazine;2. Isosorbide;3. Carvedilol;4. Eplerenone'),
              (14, 'Lisinopril was stopped.', '1. Hydralazine;2. Carvedilol;3. Eplerenone'),
              (15, 'Lisinopril was stopped for hypotension.', '1. Carvedilol;2. Eplerenone'),
              (16, 'Carvedilol was stopped for heart block.', '1. Lisinopril;2. Eplerenone'),
              (17, 'Took carvedilol at home.', '1. Lisinopril;2. Eplerenone'),
              (18, '', '1. HELD- Metformin;2. Lisinopril;3. Metoprolol;Succinate;4. Eplerenone') -- 19 does not exist
          ) as notes (n, course, drugs)
    expect:
      format: csv
      rows: |
        hadm_id,verdict,settled
        1,yes,false
        2,lack_of_data,false
        3,lack_of_data,false
        4,lack_of_data,true
        5,lack_of_data,true
        6,lack_of_data,false
        7,no,false
        8,yes,false
        9,yes,false
        10,no,false
        11,no,false
        12,no,false
        13,yes,false
        14,no,false
        15,yes,false
        16,yes,false
        17,no,false
        18,yes,false
        19,lack_of_data,true
