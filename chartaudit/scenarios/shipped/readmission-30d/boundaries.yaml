unit_tests:
  # One patient a boundary. Every index stay ends at noon on 10 January, and returns are timed in hours from then.
  - name: readmission_30d_boundaries
    given:
      - input: ref('cases')
        format: sql
        rows: select n as subject_id, n as hadm_id from range(1, 39) as t (n)
      - input: ref('stays')
        format: sql
        rows: |
          select subject_id, if(traits like '%index%', subject_id, 1000 + row_number() over ()) as hadm_id,
              'admissions:' || hadm_id as ref, admission_type,
              timestamp '2150-01-10 12:00' + to_minutes((hours * 60)::int) as admittime,
              admittime - to_hours(if(regexp_matches(traits, 'ED|ICU') and traits != 'ED whole', 2, 0)) as arrival,
              if(traits like '%ED%', arrival, null) as emergency_arrival,
              admittime + to_hours(if(traits like '%brief%', 30, 48)) as dischtime, dischtime as departure,
              hadm_id = 20 as died, if(hadm_id = 21, null, 'icu') as icu_ref,
              if(hadm_id = 15, 'ACUTE HOSPITAL', 'HOME') as discharge_location,
              if(traits like '%transfer%', 'TRANSFER FROM HOSPITAL', 'PHYSICIAN REFERRAL') as admission_location,
              if(traits like '%psych%', 'PSYCH', 'MED') as first_service,
              if(traits like '%drg%', 'drg', null) as drg_ref, if(traits like '%summary%', 'note', null) as summary_refs,
              traits like '%chemo%' as always_planned, traits like '%acute%' as acute,
              traits like '%procedure%' as has_procedure,
              true as has_orders, hadm_id != 38 as has_labs, traits not like '%unbilled%' as has_drgs,
              traits like '%unranked%' as lacks_principal, false as may_be_planned, lacks_principal as may_be_acute,
              traits like '%unserved%' as may_be_psychiatric, null::varchar[] as other_imaging_refs,
              null::varchar as principal_ref, null::varchar[] as death_code_refs, death_code_refs as ward_refs,
              ward_refs as transfer_refs, ward_refs as stay_refs, principal_ref as patient_ref
          from (
              select n, -48, 'EW EMER.', 'index' from range(1, 39) as t (n) where n != 28
              union all
              from (values
                  (1, 720, 'EW EMER.', 'ED summary'),            -- the window's last moment
                  (2, 720.1, 'EW EMER.', 'ED'),                  -- just after it, though the emergency visit began inside
                  (5, 100, 'URGENT', 'chemo summary'),           -- always planned, whatever the type
                  (6, 100, 'ELECTIVE', 'procedure ICU'),         -- in an ICU before registration, which is no emergency
                  (7, 100, 'ELECTIVE', 'procedure acute'),       -- booked, but for a complication
                  (8, 100, 'ELECTIVE', 'procedure summary'),     -- a summary might say so
                  (9, 100, 'EU OBSERVATION', 'ED'),
                  (10, 100, 'EU OBSERVATION', 'ED drg brief'),
                  (11, 100, 'OBSERVATION ADMIT', 'ED'),          -- two midnights, and no DRG
                  (29, 102, 'OBSERVATION ADMIT', 'ED drg brief'), -- ends on its second midnight
                  (30, 101.9, 'OBSERVATION ADMIT', 'ED drg brief'), -- and just before it
                  (31, 100, 'EU OBSERVATION', 'ED drg'),
                  (12, 6, 'URGENT', ''),                         -- perhaps the same stay
                  (13, 6.1, 'URGENT', ''),                       -- just too late for that
                  (14, 5, 'EW EMER.', 'ED'),                     -- straight back through the emergency department
                  (15, 100, 'URGENT', 'transfer'),               -- back from the hospital that it was sent to
                  (16, 100, 'URGENT', 'transfer'),               -- from a hospital, after going home
                  (17, 0, 'URGENT', 'psych'),
                  (18, 100, 'ELECTIVE', 'chemo'), (18, 400, 'EW EMER.', 'ED'),       -- a planned return hides nothing
                  (19, 100, 'OBSERVATION ADMIT', 'ED'), (19, 400, 'EW EMER.', 'ED'), -- nor does a doubtful one
                  (21, 100, 'EW EMER.', 'ED'),                   -- no ICU stay
                  (22, 100, 'EW EMER.', 'ED'),                   -- no imaging
                  (23, -0.1, 'URGENT', ''),                      -- overlaps the discharge
                  (24, -95, 'EU OBSERVATION', 'ED'),             -- overlaps only the start
                  (25, 100, 'DIRECT EMER.', 'summary'),          -- a summary might show a booking
                  (26, 100, 'ELECTIVE', ''),                     -- booked, with nothing done
                  (27, 100, 'OBSERVATION ADMIT', 'chemo drg'),
                  (32, 100, 'EU OBSERVATION', 'ED unbilled'),    -- the source has no DRGs
                  (33, 100, 'ELECTIVE', 'procedure unranked'),   -- or no principal diagnoses
                  (34, 100, 'URGENT', 'unranked'),
                  (35, 100, 'EW EMER.', 'ED unranked'),
                  (36, 100, 'EW EMER.', 'ED unserved'),          -- or no services
                  (37, 710, 'EW EMER.', 'ED whole')              -- or starts stays in the emergency department
              )
          ) as stays (subject_id, hours, admission_type, traits)
      - input: ref('stg_poe')
        format: sql
        rows: select n as hadm_id, 'order' as ref, if(n = 22, 'Lab', 'Radiology') as order_type from range(1, 39) as t (n)
      - input: ref('last_records')
        format: sql
        # 3 is followed for exactly 30 days, and 4 for a minute less. So is 38, whose source has no labs.
        rows: >-
          select n as subject_id, 'last' as ref,
          timestamp '2150-02-09 12:00' - to_minutes(if(n in (4, 38), 1, 0)) as last_seen from range(1, 39) as t (n) where n != 28
    expect:
      format: csv
      rows: |
        hadm_id,verdict,settled
        1,yes,true
        2,no,true
        3,no,true
        4,lack_of_data,true
        5,no,true
        6,no,true
        7,yes,true
        8,no,false
        9,no,true
        10,ambiguous,true
        11,ambiguous,true
        12,ambiguous,true
        13,yes,true
        14,yes,true
        15,ambiguous,true
        16,yes,true
        17,no,true
        18,yes,true
        19,yes,true
        20,lack_of_data,true
        21,lack_of_data,true
        22,lack_of_data,true
        23,lack_of_data,true
        24,no,true
        25,yes,false
        26,no,false
        27,no,true
        28,lack_of_data,true
        29,yes,true
        30,ambiguous,true
        31,yes,true
        32,no,false
        33,no,false
        34,yes,false
        35,yes,true
        36,yes,false
        37,yes,false
        38,lack_of_data,false
