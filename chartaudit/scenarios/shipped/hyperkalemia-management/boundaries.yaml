unit_tests:
  - name: hyperkalemia_drug_names
    model: drugs
    given:
      - {input: ref('stg_prescriptions'), rows: [{ref: order, drug: Calcium Chloride, route: IV}]}
      - input: ref('administrations')
        rows:
          - {ref: a, drug: Calcium Gluconate, route: 02-Fluids (Crystalloids)}
          - {ref: b, drug: Insulin - Regular, route: 05-Med Bolus}
          - {ref: c, drug: Insulin - Regular, route: 06-Insulin (Non IV)}
          - {ref: d, drug: Insulin, route: IV DRIP}
          - {ref: e, drug: Insulin (Regular) for Hyperkalemia}
          - {ref: f, drug: Dextrose 10%, route: 02-Fluids (Crystalloids)}
          - {ref: g, drug: Albuterol 0.083% Neb Soln, route: IH}
          - {ref: h, drug: Sodium Bicarbonate 8.4% (Amp), route: 05-Med Bolus}
          - {ref: i, drug: Sodium Polystyrene Sulfonate, route: PO/NG}
          - {ref: circuit, drug: Calcium Gluconate (CRRT), route: 01-Drips}
          - {ref: tablet, drug: Calcium Carbonate, route: PO}
          - {ref: tablet, drug: Sodium Bicarbonate, route: PO/NG}
          - {ref: carrier, drug: Dextrose 5%, route: 01-Drips}
          - {ref: basal, drug: Insulin - Glargine, route: 06-Insulin (Non IV)}
          - {ref: inhaler, drug: Albuterol Inhaler, route: IH}
          - {ref: combination, drug: Ipratropium-Albuterol Neb, route: NEB}
    expect:
      format: csv
      rows: |
        ref,given,kind
        order,false,calcium
        a,true,calcium
        b,true,insulin_bolus
        c,true,other_insulin
        d,true,insulin_infusion
        e,true,insulin_bolus
        f,true,dextrose
        g,true,albuterol
        h,true,bicarbonate
        i,true,binder

  # One patient a boundary. Times are minutes from the anchor, at noon on 10 January.
  - name: hyperkalemia_boundaries
    given:
      - input: ref('cases')
        format: sql
        rows: >-
          select n as subject_id, n as hadm_id,
          timestamp '2150-01-10 12:00' as k_anchor_time from range(0, 55) as t (n)
      - input: ref('admission_windows')
        format: sql
        rows: >-
          select n as subject_id, n as hadm_id, timestamp '2150-01-20' as departure,
          if(n = 35, timestamp '2150-01-10 12:00', timestamp '2150-01-09') as arrival,
          if(n = 33, timestamp '2150-01-10 12:30', null) as deathtime, if(n in (1, 2, 6), 'note', null) as summary_refs
          from range(1, 55) as t (n)
      - input: ref('stg_icustays')
        format: sql
        rows: >-
          select n as hadm_id, timestamp '2150-01-09' as intime,
          if(n = 32, timestamp '2150-01-10 13:00', timestamp '2150-01-15') as outtime from range(1, 55) as t (n)
      - input: ref('emar_coverage')
        format: sql
        rows: >-
          select n as hadm_id, timestamp '2150-01-09' as first_entry, timestamp '2150-01-19' as last_entry
          from range(1, 55) as t (n) where n not in (25, 32)
      - input: ref('stg_emar_detail')
        rows: [{emar_id: dose, dose_given: "2"}, {emar_id: dose, dose_given: "3"}]
      - input: ref('stg_chartevents')
        rows: [{subject_id: 10, ref: stick, itemid: 225664, charttime: "2150-01-10 12:20", valuenum: 249}]
      - input: ref('stg_procedureevents')
        rows:
          - {subject_id: 27, ref: back, itemid: 225469, starttime: "2150-01-10 20:00"}
          - {subject_id: 28, ref: sent, itemid: 225470, starttime: "2150-01-10 16:01"}
          - {subject_id: 28, ref: back, itemid: 225469, starttime: "2150-01-10 18:00"}
      - input: ref('stg_inputevents')
        format: sql
        rows: >-
          select unnest([29, 39, 40]) as subject_id, 'total' as ref, 226364 as itemid, timestamp '2150-01-10 14:00' as starttime
      - input: ref('dialysis')
        format: sql
        rows: |
          select subject_id, 'dialysis' || starts as ref, if(subject_id = 30, 'billed', 'charted') as shown_by,
              timestamp '2150-01-10 12:00' + to_minutes(starts) as started_at,
              timestamp '2150-01-10 12:00' + to_minutes(ends) as ended_at,
              timestamp '2150-01-10 12:00' + to_minutes(begun) as begun_at, subject_id in (53, 54) as ends_session
          from (values
              (4, 120, 300, 120), (30, -720, 719, null), (51, 60, 60, -600), (51, 180, 180, -600),
              (52, 60, 60, 60), (52, 300, 300, 300), (53, 480, 480, 480), (54, 481, 481, 481)
          ) as dialysis (subject_id, starts, ends, begun)
      - input: ref('drugs')
        format: sql
        rows: |
          select subject_id, kind || minutes as ref, subject_id not in (25, 26) as given, kind,
              timestamp '2150-01-10 12:00' + to_minutes(minutes) as started_at, started_at as ended_at,
              case subject_id when 13 then 4 when 14 then null else 10 end as amount,
              if(subject_id = 14, 'dose', null) as emar_id, if(kind = 'insulin_infusion', 7, null) as linkorderid
          from (values
              (1, 240, 'calcium'), (1, -60, 'albuterol'), (2, 241, 'calcium'), (2, 30, 'albuterol'),
              (3, 30, 'calcium'), (3, 30, 'binder'), (4, 30, 'calcium'), (5, 30, 'calcium'), (5, -61, 'albuterol'),
              (6, 30, 'binder'), (9, 30, 'insulin_bolus'), (10, 30, 'insulin_bolus'),
              (11, 30, 'insulin_bolus'), (11, 90, 'dextrose'), (12, 30, 'insulin_bolus'), (12, 91, 'dextrose'),
              (13, 30, 'insulin_bolus'), (14, 30, 'insulin_bolus'), (15, 30, 'other_insulin'), (15, 30, 'dextrose'),
              (16, 30, 'diuretic'), (17, 30, 'insulin_infusion'), (17, 180, 'insulin_infusion'),
              (18, 30, 'diuretic'), (18, 720, 'albuterol'),
              (19, 30, 'diuretic'), (19, 721, 'albuterol'), (20, 30, 'diuretic'),
              (25, 30, 'albuterol'), (26, 30, 'albuterol'), (31, 130, 'insulin_bolus'), (34, 30, 'other_insulin'),
              (36, 90, 'albuterol'), (37, 90, 'albuterol'), (38, 90, 'albuterol'),
              (44, 30, 'calcium'), (44, 30, 'albuterol'), (45, 30, 'albuterol'), (46, 30, 'albuterol'), (47, 30, 'albuterol'),
              (49, 30, 'calcium'), (49, 30, 'albuterol'), (50, 30, 'calcium'), (50, 30, 'albuterol')
          ) as drugs (subject_id, minutes, kind)
      - input: ref('lab_results')
        format: sql
        rows: |
          select subject_id, 'labevents:' || minutes as ref, if(result > 50, 'glucose', 'potassium') as analyte,
              result::decimal(18, 4) as result, (subject_id, minutes) in ((21, 0), (43, -60)) as hemolysed,
              null::varchar as hemolysis_ref, 50971 as itemid,
              timestamp '2150-01-10 12:00' + to_minutes(minutes) as charttime
          from (values
              (1, 0, 6.5), (1, 120, 5.8),                   -- severe, treated at both ends of the window
              (2, 0, 6.5), (2, 120, 5.8),                   -- calcium a minute late
              (3, 0, 6.5), (3, 120, 5.8),                   -- calcium and a binder only
              (4, 0, 6.5), (4, 360, 4.5),                   -- calcium and dialysis
              (5, 0, 6.5), (5, 120, 5.8),                   -- shifting a minute early
              (6, 0, 6.4), (6, 120, 5.8),                   -- a binder is enough, unless the summary tells of the ECG
              (7, 0, 6.0), (7, 120, 5.4),                   -- moderate and untreated
              (8, 0, 5.9), (8, 120, 5.4),                   -- mild and untreated
              (9, 0, 6.2), (9, 120, 5.4), (9, -210, 250),   -- insulin alone, at a high glucose just recent enough
              (10, 0, 6.2), (10, 120, 5.4), (10, 0, 300),   -- a later fingerstick is 249
              (11, 0, 6.2), (11, 120, 5.4),                 -- dextrose an hour after insulin
              (12, 0, 6.2), (12, 120, 5.4), (12, -211, 300), -- dextrose just too late, and the glucose just too old
              (13, 0, 6.2), (13, 120, 5.4),                 -- 4 units need no dextrose
              (14, 0, 6.2), (14, 120, 5.4),                 -- 5 units in eMAR do
              (15, 0, 6.2), (15, 120, 5.4),                 -- insulin charted by another route, with dextrose
              (16, 0, 6.2), (16, 480, 5.7),                 -- a fall of 0.5 at the last moment
              (17, 0, 6.2), (17, 120, 5.8), (17, 481, 4.0), -- a fall of 0.4, then only a change of rate
              (18, 0, 6.2), (18, 120, 6.2),                 -- stepped up at the last moment
              (19, 0, 6.2), (19, 120, 6.2),                 -- and a minute late
              (20, 0, 6.2), (20, 481, 4.0),                 -- no repeat in time
              (21, 0, 7.0), (21, 120, 6.9),                 -- hemolysed
              (22, 0, 6.5), (22, 0, 6.4),                   -- two grades in one draw
              (23, 0, 6.4), (23, 120, 5.4),                 -- an untreated fall of 1.0
              (24, 0, 6.3), (24, 120, 5.4),                 -- and of 0.9
              (25, 0, 6.2), (25, 120, 5.6),                 -- an order, without eMAR
              (26, 0, 6.2), (26, 120, 5.6),                 -- an order that eMAR does not bear out
              (27, 0, 6.8), (27, 120, 4.0),                 -- back from surgery at 8 hours
              (28, 0, 6.8), (28, 120, 6.8),                 -- sent to surgery after the window
              (29, 0, 5.7), (29, 60, 4.5),                  -- mild in surgery, and it fell
              (30, 0, 6.2), (30, 120, 5.6),                 -- dialysis is billed that day
              (31, 0, 5.8), (31, 120, 4.8),                 -- insulin for glucose, after potassium had fallen
              (32, 0, 6.8), (32, 120, 6.8),                 -- left the ICU, without eMAR
              (33, 0, 6.8),                                 -- died in the window
              (34, 0, 6.2), (34, 120, 5.6),                 -- sliding-scale insulin is no treatment
              (35, 0, 5.6), (35, 120, 5.0),                 -- drawn at the moment of arrival
              (36, 0, 6.2), (36, 60, 6.2), (36, 300, 6.2),  -- a first treatment after a repeat is no step up
              (37, 0, 6.2), (37, 90, 6.2),                  -- and no repeat follows it
              (38, 0, 6.2), (38, 91, 6.2),                  -- or one does, by a minute
              (39, 0, 6.0), (39, 60, 4.5),                  -- moderate, and only an intake total shows the operation
              (40, 0, 5.7), (40, 60, 5.7),                  -- mild in surgery, and it did not fall
              (41, 0, 5.9), (41, 120, 5.0), (41, -720, 6.0), -- a worse grade 12 hours before
              (42, 0, 5.9), (42, 120, 5.0), (42, -721, 7.8), -- and a minute more
              (43, 0, 5.9), (43, 120, 5.0), (43, -60, 7.8), -- which was hemolysed
              (44, 0, 5.9), (44, 120, 5.0), (44, -60, 7.8), -- or was treated as severe
              (45, 0, 6.4), (45, 120, 5.4), (45, 720, 6.0), -- a rebound at 12 hours
              (46, 0, 6.4), (46, 120, 5.4), (46, 721, 6.5), -- and a minute later
              (47, 0, 6.4), (47, 120, 5.4), (47, 600, 5.9), -- back only to mild
              (48, 0, 5.6), (48, 120, 6.0), (48, 400, 5.4), -- worse before it fell
              (49, 0, 7.5), (49, 120, 6.5),                 -- a response that leaves it severe
              (50, 0, 7.5), (50, 120, 6.8), (50, 400, 6.4), -- and a steady fall
              (51, 0, 6.2), (51, 120, 6.2),                 -- dialysis that only runs on is no step up
              (52, 0, 6.2), (52, 120, 6.2),                 -- but a new run is
              (53, 0, 6.2), (53, 470, 5.0), (53, 60, 6.2),  -- a session's total, 4 hours after the window
              (54, 0, 6.2), (54, 470, 5.0), (54, 60, 6.2),  -- and a minute more
              (0, 0, 6.8)                                   -- no such admission
          ) as labs (subject_id, minutes, result)
    expect:
      format: csv
      rows: |
        hadm_id,verdict,settled
        1,yes,true
        2,no,false
        3,no,true
        4,yes,true
        5,no,true
        6,yes,false
        7,no,true
        8,yes,true
        9,yes,true
        10,no,true
        11,yes,true
        12,no,true
        13,yes,true
        14,no,true
        15,yes,true
        16,yes,true
        17,no,true
        18,yes,true
        19,no,true
        20,lack_of_data,true
        21,lack_of_data,true
        22,lack_of_data,true
        23,ambiguous,true
        24,no,true
        25,lack_of_data,true
        26,no,true
        27,lack_of_data,true
        28,no,true
        29,yes,true
        30,lack_of_data,true
        31,yes,true
        32,lack_of_data,true
        33,lack_of_data,true
        34,no,true
        35,yes,true
        36,no,true
        37,lack_of_data,true
        38,no,true
        39,lack_of_data,true
        40,lack_of_data,true
        41,yes,false
        42,yes,true
        43,yes,true
        44,yes,true
        45,yes,false
        46,yes,true
        47,yes,true
        48,yes,false
        49,yes,false
        50,yes,true
        51,no,true
        52,yes,true
        53,lack_of_data,true
        54,no,true
        0,lack_of_data,true
