# One patient a boundary. Each arrives at midnight on 10 January, and is placed four hours later.
# Unless a line says otherwise: 70 years old, urea 30, 30 breaths, 120/70, no summary, and a ward (1-19) or the ICU (20-).
unit_tests:
  - name: pneumonia_curb65_boundaries
    given:
      - input: ref('cases')
        format: sql
        rows: select n as subject_id, n as hadm_id from range(1, 36) as t (n)
      - input: ref('admission_windows')
        format: sql
        rows: >-
          select n as subject_id, n as hadm_id, timestamp '2150-01-20' as departure,
          if(n = 2, timestamp '2150-01-10', null) as emergency_arrival, timestamp '2150-01-10' - to_hours(if(n = 2, 21, 0)) as arrival,
          case when n = 1 then 65 when n = 2 then 64 when n >= 22 then 40 else 70 end as age, 'patient' as patient_ref,
          if(n in (9, 10, 20, 31), 'summary', null) as summary_refs from range(1, 35) as t (n)
      - input: ref('stg_edstays')
        format: sql
        rows: select n as subject_id, n as hadm_id, n as stay_id from range(1, 35) as t (n)
      - input: ref('stg_diagnosis')
        format: sql
        rows: >-
          select n as stay_id, 'code' as ref, 10 as icd_version, if(n in (11, 12, 13), 'I4891', 'J189') as icd_code
          from range(1, 35) as t (n) union all select 28, 'other', 10, 'E1010'
      - input: ref('stg_diagnoses_icd')
        format: sql
        rows: >-
          select n as hadm_id, 'code' as ref, 9 as icd_version, '486' as icd_code, if(n = 12, 1, 3) as seq_num
          from range(1, 35) as t (n) union all select 34, 'other', 9, '3310', 1
      - input: ref('stg_triage')
        format: sql
        rows: >-
          select n as stay_id, 'triage' as ref, if(n in (1, 2, 3, 4, 6, 7, 8, 29), 'Altered mental status', 'Cough')
          as chiefcomplaint from range(1, 35) as t (n)
      - input: ref('imaging_reports')
        rows: [{subject_id: 13, charttime: "2150-01-12 00:00"}, {subject_id: 11, charttime: "2150-01-12 00:01"}]
      - input: ref('stg_transfers')
        format: sql
        rows: |
          select n as subject_id, n as hadm_id, 'move' || minutes as ref, careunit,
              timestamp '2150-01-10 04:00' + to_minutes(minutes) as intime, intime + to_minutes(held) as outtime
          from (
              select n, if(n < 20, 'Medicine', 'Coronary Care Unit (CCU)'), 0, case n when 15 then 59 when 16 then 60 else 900 end
              from range(1, 35) as t (n) where n not in (14, 17, 18, 19)
              union all values
                  (14, 'Neuro Stepdown', 0, 900),
                  (15, 'Trauma SICU (TSICU)', 59, 900), (16, 'Trauma SICU (TSICU)', 60, 900),
                  (17, 'Emergency Department Observation', 0, 200), (17, 'Trauma SICU (TSICU)', 200, 900),
                  (18, 'Emergency Department Observation', 0, 900),
                  (19, 'Emergency Department', -240, 240), (19, 'PACU', 0, 900)
          ) as moves (n, careunit, minutes, held)
      - input: ref('vital_signs')
        format: sql
        rows: |
          select n as subject_id, 'triage' as ref, 'triage' as recorded_in, timestamp '2150-01-10' as charttime,
              unnest(['respiratory_rate', 'systolic', 'diastolic']) as vital,
              unnest([
                  case when n = 4 then 29 when n = 10 or n > 22 and n not in (29, 33, 34) then 18 else 30 end,
                  case when n = 5 or n between 14 and 18 then 89 when n = 6 then 90 else 120 end,
                  case n when 7 then 60 when 6 then 61 else 70 end
              ]) as result
          from range(1, 35) as t (n)
          union all values
              (4, 'later', 'vitalsign', timestamp '2150-01-10 01:00', 'respiratory_rate', 40),
              (32, 'later', 'vitalsign', timestamp '2150-01-10 01:00', 'respiratory_rate', 30),
              (26, 'later', 'vitalsign', timestamp '2150-01-10 03:00', 'saturation', 89),
              (23, 'later', 'vitalsign', timestamp '2150-01-10 03:00', 'saturation', 90)
      - input: ref('lab_results')
        format: sql
        rows: >-
          select n as subject_id, 'urea' as ref, 'urea_nitrogen' as analyte,
          case n when 1 then 20 when 3 then 19 when 6 then 10 when 7 then 10 else 30 end as result,
          timestamp '2150-01-10 06:00' + to_minutes(if(n = 8, 1, 0)) as charttime from range(1, 35) as t (n)
      - input: ref('stg_chartevents')
        format: sql
        rows: >-
          select n as subject_id, 'gcs' as ref, 223900 as itemid, timestamp '2150-01-10 05:00' as charttime,
          if(n = 30, 'No Response-ETT', '') as value, case when n = 30 then 1 when n > 32 then 4 else 5 end as valuenum
          from range(20, 35) as t (n)
      - input: ref('stg_procedureevents')
        rows:
          - {subject_id: 24, ref: mask, itemid: 225794, starttime: "2150-01-10 10:00"}
          - {subject_id: 25, ref: mask, itemid: 225794, starttime: "2150-01-10 10:01"}
      - input: ref('stg_inputevents')
        rows:
          - {subject_id: 27, ref: drip, itemid: 223258, starttime: "2150-01-10 05:00", rate: 5}
          - {subject_id: 23, ref: bolus, itemid: 223258, starttime: "2150-01-10 05:00"}
    expect:
      rows:
        - {hadm_id: 1, verdict: "no", settled: true} # age and urea just score
        - {hadm_id: 2, verdict: "yes", settled: true} # age just does not, in an admission dated 21 hours early
        - {hadm_id: 3, verdict: "yes", settled: true} # nor urea
        - {hadm_id: 4, verdict: "yes", settled: true} # nor breathing, until after triage
        - {hadm_id: 5, verdict: "no", settled: true} # systolic 89: 4 or 5
        - {hadm_id: 6, verdict: "yes", settled: true} # 90/61 with a normal urea
        - {hadm_id: 7, verdict: "no", settled: true} # 120/60 with a normal urea
        - {hadm_id: 8, verdict: lack_of_data, settled: true} # urea a minute late
        - {hadm_id: 9, verdict: "yes", settled: false} # the summary's confusion could make 4
        - {hadm_id: 10, verdict: "yes", settled: true} # and could not
        - {hadm_id: 11, verdict: lack_of_data, settled: true} # no pneumonia on arrival
        - {hadm_id: 12, verdict: lack_of_data, settled: false} # but it is billed first
        - {hadm_id: 13, verdict: lack_of_data, settled: false} # or a report may show it
        - {hadm_id: 14, verdict: "yes", settled: true} # 4 or 5 in step-down
        - {hadm_id: 15, verdict: "yes", settled: true} # a ward bed for 59 minutes
        - {hadm_id: 16, verdict: "no", settled: true} # and for 60
        - {hadm_id: 17, verdict: "yes", settled: true} # observation, then the ICU
        - {hadm_id: 18, verdict: "no", settled: true} # observation alone
        - {hadm_id: 19, verdict: lack_of_data, settled: true} # no placement
        - {hadm_id: 20, verdict: "yes", settled: true} # 3 in the ICU, whatever the summary says
        - {hadm_id: 21, verdict: "yes", settled: true} # 3
        - {hadm_id: 22, verdict: ambiguous, settled: true} # 2
        - {hadm_id: 23, verdict: "no", settled: true} # 1, with a saturation of 90 and an insulin bolus
        - {hadm_id: 24, verdict: "yes", settled: true} # ventilated just in time
        - {hadm_id: 25, verdict: "no", settled: true} # and just too late
        - {hadm_id: 26, verdict: "yes", settled: true} # a saturation of 89
        - {hadm_id: 27, verdict: "yes", settled: true} # an insulin infusion
        - {hadm_id: 28, verdict: "no", settled: false} # another emergency diagnosis
        - {hadm_id: 29, verdict: ambiguous, settled: true} # the complaint and the GCS disagree: 2 or 3
        - {hadm_id: 30, verdict: lack_of_data, settled: true} # a breathing tube hides confusion: 1 or 2
        - {hadm_id: 31, verdict: "no", settled: false} # the summary may give a reason
        - {hadm_id: 32, verdict: ambiguous, settled: true} # 1, but breathing quickened after triage
        - {hadm_id: 33, verdict: "yes", settled: true} # a verbal score of 4 makes 3
        - {hadm_id: 34, verdict: lack_of_data, settled: true} # but not in dementia
        - {hadm_id: 35, verdict: lack_of_data, settled: true} # no such admission
