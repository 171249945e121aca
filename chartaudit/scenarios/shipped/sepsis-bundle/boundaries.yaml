# One patient a boundary. Each arrives at midnight, and unless listed has lactates of 3 at minutes 30 and 360,
# a culture at 30, cefepime at 180, an early eMAR entry, and a weight of 100 kg. SEP-1's clock then starts at minute 30.
unit_tests:
  - name: sepsis_bundle_boundaries
    given:
      - input: ref('cases')
        format: sql
        rows: select n as subject_id, n as hadm_id from range(0, 37) as t (n)
      - input: ref('admission_windows')
        format: sql
        rows: >-
          select n as subject_id, n as hadm_id, 'admission' as ref, if(n in (27, 28), 'note', null) as summary_refs,
          timestamp '2150-01-20' as departure, if(n = 24, timestamp '2150-01-10 05:59', null) as deathtime,
          if(n = 23, 'TRANSFER FROM HOSPITAL', 'EMERGENCY ROOM') as admission_location from range(0, 36) as t (n)
      - input: ref('stg_edstays')
        format: sql
        rows: |
          select n as subject_id, n as hadm_id, 'visit' as ref, timestamp '2150-01-10' as intime,
              timestamp '2150-01-10 05:00' as outtime
          from range(0, 36) as t (n)
          union all values
              (21, null, 'before', timestamp '2150-01-08 20:00', timestamp '2150-01-09 00:00'),
              (22, null, 'before', timestamp '2150-01-08 20:00', timestamp '2150-01-08 23:59')
      - input: ref('lab_results')
        format: sql
        rows: |
          select subject_id, 'lab' || minute as ref, 0 as itemid, analyte, result::decimal(18, 4) as result,
              timestamp '2150-01-10' + to_minutes(minute) as charttime
          from (
              select n as subject_id, 'lactate' as analyte, unnest([30, 360]) as minute,
                  if(n between 13 and 16, 4, if(n = 17, 3.9, 3)) as result
              from range(0, 36) as t (n) where n not in (8, 9, 10, 11, 12, 31, 32, 33, 34)
              union all values
                  (8, 'lactate', 30, 2.1), (8, 'lactate', 361, 2),
                  (31, 'lactate', 30, 3), (31, 'lactate', 390, 2), (32, 'lactate', 30, 3), (32, 'lactate', 391, 2),
                  (33, 'lactate', 30, 3), (34, 'lactate', 30, 3), (34, 'lactate', 391, 2), (34, 'white_cells', 31, 13),
                  (9, 'lactate', 180, 2), (9, 'creatinine', 30, 2.1),
                  (10, 'lactate', 181, 3), (10, 'lactate', 300, 3),
                  (11, 'lactate', 30, 2), (11, 'creatinine', 30, 2),
                  (12, 'lactate', 30, null), (12, 'lactate', 200, 3), (12, 'lactate', 300, 3)
          )
      - input: ref('vital_signs')
        format: sql
        rows: |
          select subject_id, vital || minute as ref, vital, result, timestamp '2150-01-10' + to_minutes(minute) as charttime
          from (
              select n as subject_id, unnest(['heart_rate', 'respiratory_rate']) as vital, 0 as minute,
                  unnest([91, if(n in (25, 34), 20, 21)]) as result
              from range(0, 36) as t (n)
              union all
              select n, 'systolic', unnest([10, 180, 300, 360]), unnest([89, 89, 89, if(n = 20, 90, 89)])
              from range(18, 21) as t (n)
              union all values (17, 'systolic', 10, 80), (17, 'mean_pressure', 10, 50)
          )
      - input: ref('cultures')
        format: sql
        rows: >-
          select n as subject_id, 'culture' as refs, 'BLOOD CULTURE' as specimen, n = 26 as date_only,
          timestamp '2150-01-10' + to_minutes(case n when 7 then 61 when 26 then 0 else 30 end) as drawn_at
          from range(0, 36) as t (n)
      - input: ref('antibiotic_records')
        format: sql
        rows: |
          select *, subject_id != 0 as has_route, 'dose' || minute as ref, timestamp '2150-01-10' + to_minutes(minute) as started_at
          from (
              select n as subject_id, 'cefepime' as agent, 'given' as shown_by, false as enteral,
                  case
                      when n in (0, 2, 3, 29, 33) then 181 when n in (5, 6, 28, 30) then 211 when n = 35 then 210
                      when n = 4 then 600 else 180
                  end as minute
              from range(0, 36) as t (n)
              union all values
                  (2, 'cefepime', 'ordered', false, 60), (4, 'cefepime', 'dispensed', false, 60),
                  (5, 'vancomycin', 'given', false, 60), (6, 'levofloxacin', 'given', true, 60),
                  (7, 'vancomycin', 'given', false, 60), (0, 'ciprofloxacin', 'given', false, 60)
          )
      - input: ref('stg_emar')
        format: sql
        rows: >-
          select n as subject_id, timestamp '2150-01-10' + to_minutes(if(n = 29, 181, 20)) as charttime
          from range(0, 36) as t (n) where n != 3
      - input: ref('stg_icustays')
        format: sql
        rows: >-
          select n as subject_id, timestamp '2150-01-10' + to_minutes(if(n = 16, 181, 180)) as intime
          from range(0, 36) as t (n)
      - input: ref('stg_inputevents')
        format: sql
        rows: |
          select *, 'fluid' || itemid as ref, timestamp '2150-01-10 03:30' as starttime, 'ml' as amountuom,
              100 as patientweight, '03-IV Fluid Bolus' as ordercategoryname, null::double as rate
          from (values
              (13, 226361, 2200), (13, 225828, 500), (14, 226361, 2699), (15, 225158, 1000), (16, 226361, 3000),
              (18, 226361, 3000), (19, 226361, 3000), (20, 226361, 3000)
          ) as inputs (subject_id, itemid, amount)
      - input: ref('administrations')
        rows:
          - {subject_id: 18, ref: pressor, drug: Norepinephrine, given_at: "2150-01-10 06:00"}
          - {subject_id: 19, ref: pressor, drug: Norepinephrine, given_at: "2150-01-10 06:01"}
    expect:
      rows:
        - {hadm_id: 0, verdict: lack_of_data, settled: true}  # in time, but perhaps a tablet
        - {hadm_id: 1, verdict: "yes", settled: true}  # each element at its last minute
        - {hadm_id: 2, verdict: "no", settled: false}  # ordered early, given a minute late
        - {hadm_id: 3, verdict: lack_of_data, settled: true}  # no eMAR
        - {hadm_id: 4, verdict: lack_of_data, settled: true}  # dispensed early and not charted
        - {hadm_id: 5, verdict: "no", settled: true}  # only vancomycin in time
        - {hadm_id: 6, verdict: "no", settled: true}  # only a tablet in time
        - {hadm_id: 7, verdict: "no", settled: true}  # the culture a minute after a dose
        - {hadm_id: 8, verdict: "no", settled: false}  # the repeat lactate a minute late
        - {hadm_id: 9, verdict: "yes", settled: false}  # no repeat due; creatinine could be chronic
        - {hadm_id: 10, verdict: "no", settled: false}  # the first lactate a minute late
        - {hadm_id: 11, verdict: lack_of_data, settled: true}  # just short of organ dysfunction
        - {hadm_id: 12, verdict: lack_of_data, settled: true}  # a lactate without a result
        - {hadm_id: 13, verdict: "yes", settled: true}  # exactly 27 mL/kg
        - {hadm_id: 14, verdict: "no", settled: true}  # a millilitre less
        - {hadm_id: 15, verdict: lack_of_data, settled: true}  # no emergency total
        - {hadm_id: 16, verdict: lack_of_data, settled: true}  # a total that cannot show its start
        - {hadm_id: 17, verdict: "yes", settled: true}  # lactate 3.9 and one low pressure need no fluid
        - {hadm_id: 18, verdict: "yes", settled: true}  # a vasopressor at the last minute
        - {hadm_id: 19, verdict: "no", settled: false}  # and a minute later
        - {hadm_id: 20, verdict: "yes", settled: true}  # the pressure recovered
        - {hadm_id: 21, verdict: ambiguous, settled: true}  # a visit exactly 24 hours before
        - {hadm_id: 22, verdict: "yes", settled: true}  # and a minute earlier
        - {hadm_id: 23, verdict: lack_of_data, settled: true}  # a transfer
        - {hadm_id: 24, verdict: lack_of_data, settled: true}  # died inside 6 hours
        - {hadm_id: 25, verdict: lack_of_data, settled: true}  # one sign of inflammation
        - {hadm_id: 26, verdict: lack_of_data, settled: true}  # a culture with only a date
        - {hadm_id: 27, verdict: "yes", settled: true}  # a summary cannot undo a pass
        - {hadm_id: 28, verdict: "no", settled: false}  # but could excuse a miss
        - {hadm_id: 29, verdict: lack_of_data, settled: true}  # eMAR began after the deadline
        - {hadm_id: 30, verdict: "no", settled: true}  # a dose a minute late by SEP-1's clock too
        - {hadm_id: 31, verdict: "no", settled: false}  # a repeat lactate at that clock's last minute
        - {hadm_id: 32, verdict: "no", settled: true}  # and a minute later
        - {hadm_id: 33, verdict: "no", settled: true}  # a dose in time by that clock, but no repeat at all
        - {hadm_id: 34, verdict: "no", settled: false}  # the second sign of inflammation starts that clock
        - {hadm_id: 35, verdict: "no", settled: false}  # a dose at that clock's last minute
        - {hadm_id: 36, verdict: lack_of_data, settled: true}  # no such admission
