# One patient a boundary. Blood is drawn at hour 0 and reported at hour 60, so narrowing is due at 108.
# Unless listed, it grows E. coli that is susceptible to ceftriaxone and cefepime.
unit_tests:
  - name: empiric_abx_boundaries
    given:
      - input: ref('antibiotics')
      - input: ref('cases')
        format: sql
        rows: select n as subject_id, n as hadm_id from range(-1, 25) as t (n)
      - input: ref('admission_windows')
        format: sql
        rows: >-
          select n as subject_id, n as hadm_id, timestamp '2150-01-09' as arrival, if(n = 22, 'note', null) as summary_refs,
          timestamp '2150-01-10' + to_hours(if(n = 18, 90, 300)) as departure from range(-1, 24) as t (n)
      - input: ref('cultures')
        format: sql
        rows: |
          select *, null::bigint as hadm_id, true as grew, false as date_only,
              timestamp '2150-01-10' + to_minutes(minute) as drawn_at
          from (
              select n as subject_id, 1 as micro_specimen_id, 'BLOOD CULTURE' as specimen, 0 as minute from range(-1, 24) as t (n)
              union all values (14, 2, 'BLOOD CULTURE', 2880), (15, 2, 'BLOOD CULTURE', 2881), (19, 2, 'URINE', 0),
                  (-1, 2, 'BLOOD CULTURE', 60)
          )
      - input: ref('stg_microbiologyevents')
        format: sql
        rows: |
          select *, concat(micro_specimen_id, org_name[1], ab_name) as ref, 1 as isolate_num,
              timestamp '2150-01-12 12:00' as storetime
          from (
              select n as subject_id, 1 as micro_specimen_id,
                  case n when 3 then 'GRAM NEGATIVE ROD #3' when 0 then 'MORAXELLA' else 'ESCHERICHIA COLI' end as org_name,
                  unnest(['CEFTRIAXONE', 'CEFEPIME']) as ab_name, if(n in (7, 8, 9, 23), 'I', 'S') as interpretation
              from range(-1, 24) as t (n) where n >= 0 and n not between 10 and 15
              union all values
                  (10, 1, 'STAPH AUREUS COAG +', 'OXACILLIN', 'S'), (11, 1, 'STAPH AUREUS COAG +', 'OXACILLIN', 'R'),
                  (12, 1, 'STAPH AUREUS COAG +', 'OXACILLIN', 'R'),
                  (13, 1, 'ENTEROBACTER CLOACAE', 'CEFTRIAXONE', 'S'), (13, 1, 'ENTEROBACTER CLOACAE', 'CEFEPIME', 'S'),
                  (14, 1, 'STAPHYLOCOCCUS EPIDERMIDIS', 'OXACILLIN', 'R'), (14, 2, 'STAPHYLOCOCCUS, COAGULASE NEGATIVE', null, null),
                  (15, 1, 'STAPHYLOCOCCUS EPIDERMIDIS', 'OXACILLIN', 'R'), (15, 2, 'STAPHYLOCOCCUS EPIDERMIDIS', null, null),
                  (-1, 1, 'STREPTOCOCCUS MITIS/ORALIS', 'CEFTRIAXONE', 'S'), (-1, 2, 'VIRIDANS STREPTOCOCCI', null, null),
                  (19, 2, 'PSEUDOMONAS AERUGINOSA', null, null), (20, 1, 'ENTEROCOCCUS SP.', 'AMPICILLIN', 'S')
          )
      - input: ref('antibiotic_records')
        format: sql
        rows: |
          select subject_id, agent, shown_by, concat(agent, minute) as ref,
              timestamp '2150-01-10' + to_minutes(minute) as ended_at,
              if(shown_by = 'ordered', timestamp '2150-01-10', ended_at) as started_at
          from (
              select unnest([1, 2, 3, 4, 7, 8, 9, 12, 13, 16, 17, 18, 19, 20, 22, 23]) as subject_id, 'cefepime' as agent,
                  'given' as shown_by, 60 as minute
              union all values
                  (1, 'cefepime', 'given', 6480), (2, 'cefepime', 'given', 6481), (3, 'vancomycin', 'given', 9360),
                  (4, 'vancomycin', 'given', 9361), (5, 'ceftriaxone', 'given', 1440), (6, 'ceftriaxone', 'given', 1441),
                  (8, 'azithromycin', 'given', 60), (9, 'meropenem', 'dispensed', 60), (10, 'cefazolin', 'given', 60),
                  (11, 'vancomycin', 'given', 60), (11, 'vancomycin', 'given', 7000), (13, 'cefepime', 'given', 7000),
                  (0, 'ceftriaxone', 'given', 60), (-1, 'ceftriaxone', 'given', 60),
                  (14, 'vancomycin', 'given', 60), (15, 'vancomycin', 'given', 60),
                  (16, 'cefepime', 'ordered', 9000), (16, 'cefepime', 'withheld', 7000), (17, 'cefepime', 'ordered', 9000),
                  (18, 'cefepime', 'given', 5000), (19, 'cefepime', 'given', 7000), (22, 'cefepime', 'given', 7000)
          )
      - input: ref('emar_coverage')
        format: sql
        rows: >-
          select n as subject_id, n as hadm_id, timestamp '2150-01-10' + to_hours(if(n = 23, 1, -1)) as first_entry,
          timestamp '2150-01-22' as last_entry from range(-1, 24) as t (n) where n not in (17, 21)
      - input: ref('stg_icustays')
        rows: [{subject_id: 17, hadm_id: 17, intime: "2150-01-10 00:00", outtime: "2150-01-12 00:00"}]
    expect:
      rows:
        - {hadm_id: -1, verdict: "yes", settled: true}  # a viridans streptococcus in two sets, under two names
        - {hadm_id: 0, verdict: "yes", settled: false}  # an organism of unknown stain
        - {hadm_id: 1, verdict: "yes", settled: true}  # the last dose at the deadline
        - {hadm_id: 2, verdict: "no", settled: true}  # and a minute after it
        - {hadm_id: 3, verdict: "no", settled: true}  # another broad drug, 96 hours after the report
        - {hadm_id: 4, verdict: "yes", settled: true}  # and a minute later
        - {hadm_id: 5, verdict: "yes", settled: true}  # cover at 24 hours
        - {hadm_id: 6, verdict: "no", settled: true}  # and a minute later
        - {hadm_id: 7, verdict: "no", settled: true}  # intermediate
        - {hadm_id: 8, verdict: lack_of_data, settled: true}  # a drug whose activity cannot be told
        - {hadm_id: 9, verdict: lack_of_data, settled: true}  # a drug dispensed and not charted
        - {hadm_id: 10, verdict: "yes", settled: true}  # cefazolin follows oxacillin
        - {hadm_id: 11, verdict: "yes", settled: true}  # vancomycin goes on for MRSA
        - {hadm_id: 12, verdict: "no", settled: true}  # cefepime for MRSA
        - {hadm_id: 13, verdict: "yes", settled: true}  # cefepime goes on for Enterobacter
        - {hadm_id: 14, verdict: "yes", settled: true}  # a second set at 48 hours, under another name
        - {hadm_id: 15, verdict: ambiguous, settled: true}  # and a minute later
        - {hadm_id: 16, verdict: "yes", settled: true}  # the order outlasts the doses
        - {hadm_id: 17, verdict: lack_of_data, settled: true}  # the same without eMAR
        - {hadm_id: 18, verdict: lack_of_data, settled: true}  # left on a broad drug
        - {hadm_id: 19, verdict: "no", settled: false}  # another infection may excuse it
        - {hadm_id: 20, verdict: "no", settled: true}  # one of two isolates uncovered
        - {hadm_id: 21, verdict: lack_of_data, settled: true}  # nothing was charting
        - {hadm_id: 22, verdict: "no", settled: false}  # a summary may excuse it
        - {hadm_id: 23, verdict: "no", settled: false}  # the first hour is unrecorded
        - {hadm_id: 24, verdict: lack_of_data, settled: true}  # no such admission
