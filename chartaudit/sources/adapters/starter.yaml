# What `chartaudit source new` says of each table, and the names by which it knows a file or a column.
# `files` is a pattern for a file's whole name. A column is `name: explanation | other names for it`,
# and a ! marks one that must be filled in. Only names with one meaning belong here.
everywhere:
  subject_id: The patient's id, which may be any text | pat_id patient_id person_id patient mrn pat_mrn_id
  hadm_id: The admission's id. If null, it is found from the time | pat_enc_csn_id csn encounter_id admission_id visit_id encounter
  code_system: "loinc, rxnorm, ndc or snomed in quotes, or 'local' for your own codes"
tables:
  patients:
    about: One row for each patient. Give no name, address or phone number.
    files: patients?|persons?|demographics?
    columns:
      subject_id!:
      gender: The patient's sex | sex sex_name
      birth_date!: The date or year of birth. The chart keeps only an age | birthdate date_of_birth dob
      dod: The date of death | death_date date_of_death deathdate
  admissions:
    about: One row for each inpatient or observation stay. Leave out clinic visits with `where`.
    files: pat_enc_hsp|admissions?|encounters?|visits?|hospitali[sz]ations?
    columns:
      subject_id!:
      hadm_id!: The admission's id, which may be any text
      admittime!: When the patient was admitted | hosp_admsn_time admit_time admission_time admitted_at
      dischtime: When they left | hosp_disch_time discharge_time discharged_at
      deathtime: When they died, if in this stay | death_time
      admission_type: Elective, urgent or emergency, in your own words | hosp_admsn_type hosp_admsn_type_name
      admission_location: Where they came from | admit_source admit_source_name admission_source
      discharge_location: Where they went | disch_disp disch_disp_name discharge_disposition
      edregtime: When they reached the emergency department
      edouttime: When they left it | ed_departure_time
      hospital_expire_flag: 1 if they died in this stay, and 0 if not
  edstays:
    about: One row for each emergency visit.
    files: f_ed_encounters|ed_(visits?|stays?|encounters?)
    columns:
      subject_id!:
      stay_id!: The visit's id
      hadm_id: The admission that followed, if any
      intime!: When the patient arrived | adt_arrival_time adt_arrival_dttm arrival_time
      outtime: When they left | ed_departure_time ed_departure_dttm departure_time
      disposition: Where they went | ed_disposition
  icustays:
    about: One row for each stay in an intensive care unit.
    files: icu(_stays?)?
    columns:
      subject_id!:
      hadm_id:
      stay_id!: The stay's id | icu_stay_id
      intime!: When it began | in_time in_dttm
      outtime: When it ended | out_time out_dttm
      first_careunit: The unit | department_name
  transfers:
    about: One row for each time on a ward.
    files: clarity_adt|adt
    columns:
      subject_id!:
      hadm_id:
      eventtype: ED, admit, transfer or discharge
      careunit: The ward | department_name
      intime!: When the patient came | in_time in_dttm
      outtime: When they left | out_time out_dttm
  labevents:
    about: One row for each result, under your own codes and units. `chartaudit source check` maps them.
    files: order_results|labs?|lab(oratory)?_results?
    columns:
      subject_id!:
      hadm_id:
      code_system:
      code!: The test's code | component_id test_code lab_code test_id
      label!: The test's name | component_name test_name lab_name
      fluid: What was sampled, such as Blood or Urine | specimen_type specimen_type_name
      specimen_id: The sample's id. If null, results of one time share one
      charttime!: When the sample was taken | specimn_taken_time collection_time collected_at collect_time
      storetime: When the result came | result_time resulted_at
      value!: The result as written. Not ORD_NUM_VALUE, which has 9999999 for text | ord_value result_value result
      valueuom!: Its unit | reference_unit unit units result_unit
      flag: "'abnormal', or null"
      comments: The laboratory's remarks, such as hemolysis | component_comment comment
  microbiologyevents:
    about: One row for each culture, and one more for each antibiotic that an organism was tested against.
    files: order_sensitivity|micro(biology)?|cultures?
    columns:
      subject_id!:
      hadm_id:
      micro_specimen_id: The sample's id | specimen_id
      charttime!: When the sample was taken | specimn_taken_time collection_time collected_at
      storetime: When the result came | result_time resulted_at
      spec_type_desc!: What was cultured, such as BLOOD CULTURE | specimen_type
      test_name: The test
      org_name: What grew, if anything | organism organism_name
      ab_name: The antibiotic | antibiotic antibiotic_name
      interpretation: S, I or R | susceptibility
  emar:
    about: One row for each dose that was charted, whether or not it was given. An order is not a dose.
    files: mar_admin_info|mar|(med|medication)_admin(istration)?s?
    columns:
      subject_id!:
      hadm_id:
      pharmacy_id: The id of the dose's order | order_med_id
      charttime!: When it was given, or was not | taken_time admin_time administered_at
      medication!: The drug's name | medication_name med_name drug drug_name
      event_txt!: What happened, in your own words, such as Given or Held | mar_action mar_action_name action
      dose_given: The amount | sig dose
      dose_given_unit: Its unit | dose_unit dose_unit_name
      route: How it was given | route_name
  prescriptions:
    about: One row for each inpatient drug order.
    files: order_med|(med|medication)_orders?
    columns:
      subject_id!:
      hadm_id:
      pharmacy_id: The order's id | order_med_id
      starttime!: When it starts | order_start_time start_time
      stoptime: When it stops | order_end_time stop_time end_time
      drug!: The drug's name | medication_name med_name medication drug_name
      dose_val_rx: The dose | hv_discrete_dose dose
      dose_unit_rx: Its unit | dose_unit dose_unit_name
      route: How it is to be given | route_name
  poe:
    about: One row for each order that is not for a drug, such as a scan or a code status.
    files: order_proc|orders?
    columns:
      subject_id!:
      hadm_id:
      poe_id: The order's id | order_proc_id order_id
      ordertime!: When it was placed | order_time
      order_type!: Its kind, such as Radiology | order_type_name
      order_subtype!: What was ordered, such as CT Scan
      transaction_type!: "'New', or 'D/C' for one that stops another"
  diagnoses_icd:
    about: One row for each diagnosis that was billed for an admission.
    files: hsp_acct_dx_list|diagnos[ie]s|dx
    columns:
      subject_id:
      hadm_id!: The admission's id
      seq_num: 1 for the principal diagnosis, and so on | line
      code_system!: "'icd10cm', 'icd9cm' or 'snomed'"
      code!: With or without its dot | icd10_code icd_code dx_code ref_bill_code
      label: Its title | dx_name
  procedures_icd:
    about: One row for each procedure that was billed for an admission.
    files: hsp_acct_px_list|procedures?|px
    columns:
      subject_id:
      hadm_id!: The admission's id
      seq_num: 1 for the principal procedure, and so on | line
      chartdate!: Its date | proc_date procedure_date
      code_system!: "'icd10pcs', 'icd9pcs' or 'snomed'"
      code!: With or without its dot | icd10_code icd_code px_code ref_bill_code
      label: Its title | procedure_name px_name
  chartevents:
    about: One row for each flowsheet entry. Only those made during a stay in icustays.sql are kept.
    files: ip_flwsht_meas|flowsheets?|vitals?|vital_signs
    columns:
      subject_id!:
      hadm_id:
      code_system:
      code!: The entry's code. A blood pressure needs two rows, under two codes | flo_meas_id
      label!: Its name | flo_meas_name disp_name
      charttime!: When it was measured | recorded_time
      value!: What was entered | meas_value
      valueuom: Its unit | unit units
  inputevents:
    about: One row for each infusion, fluid or blood product in an ICU stay, at one rate.
    files: infusions?|intake
    columns:
      subject_id!:
      hadm_id:
      code_system:
      code!: The product's code
      label!: Its name
      starttime!: When it began | start_time
      endtime!: When it ended | end_time stop_time
      amount!: How much went in
      amountuom!: In what unit
      rate: How fast
      rateuom: In what unit
  omr:
    about: One row for each weight, height or blood pressure that was measured in a clinic.
    files: clinic_measurements
    columns:
      subject_id!:
      chartdate!: Its date | contact_date
      result_name!: "'Weight (Lbs)', 'Weight (kg)', 'Weight (oz)', 'Height (Inches)' or 'Blood Pressure'"
      result_value!: In that unit. A blood pressure is written 120/80
  all_notes:
    about: One row for each whole note of any kind. discharge.sql, radiology.sql and notes.sql share them out.
    files: hno_\w+|(clinical_)?notes?
    columns:
      note_id: The note's id
      subject_id!:
      hadm_id:
      note_type!: Its kind, in your own words | ip_note_type ip_note_type_name note_type_name
      charttime!: When it was written | note_time spec_note_time_dttm written_at
      author_role: Such as Resident or Nurse | author_type author_prvd_type
      text!: All of its text | note_text
