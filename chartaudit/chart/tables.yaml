# The 41 tables of MIMIC-IV v2.2 and v3.1, MIMIC-IV-ED 2.2 and MIMIC-IV-Note 2.2, by module.
# A column is `name` (text) or `name:type`. A trailing ! forbids nulls.
# `key` is the table's own key, given only where it is unique. `time` is when a row's event happened.
hosp:
  admissions:
    key: hadm_id
    time: admittime
    columns: >-
      subject_id:int! hadm_id:int! admittime:timestamp! dischtime:timestamp deathtime:timestamp
      admission_type admit_provider_id admission_location discharge_location insurance language
      marital_status race edregtime:timestamp edouttime:timestamp hospital_expire_flag:int
  d_hcpcs:
    columns: code! category:int long_description short_description
  d_icd_diagnoses:
    columns: icd_code! icd_version:int! long_title
  d_icd_procedures:
    columns: icd_code! icd_version:int! long_title
  d_labitems:
    key: itemid
    columns: itemid:int! label fluid category
  diagnoses_icd:
    columns: subject_id:int! hadm_id:int! seq_num:int icd_code icd_version:int
  drgcodes:
    columns: subject_id:int! hadm_id:int! drg_type drg_code description drg_severity:int drg_mortality:int
  emar:
    key: emar_id
    time: charttime
    columns: >-
      subject_id:int! hadm_id:int emar_id! emar_seq:int poe_id pharmacy_id:int enter_provider_id
      charttime:timestamp medication event_txt scheduletime:timestamp storetime:timestamp
  emar_detail:
    columns: >-
      subject_id:int! emar_id! emar_seq:int parent_field_ordinal administration_type pharmacy_id:int
      barcode_type reason_for_no_barcode complete_dose_not_given dose_due dose_due_unit dose_given
      dose_given_unit will_remainder_of_dose_be_given product_amount_given product_unit product_code
      product_description product_description_other prior_infusion_rate infusion_rate
      infusion_rate_adjustment infusion_rate_adjustment_amount infusion_rate_unit route infusion_complete
      completion_interval new_iv_bag_hung continued_infusion_in_other_location restart_interval side site
      non_formulary_visual_verification
  hcpcsevents:
    time: chartdate
    columns: subject_id:int! hadm_id:int! chartdate:date hcpcs_cd seq_num:int short_description
  labevents:
    key: labevent_id
    time: charttime
    columns: >-
      labevent_id:int! subject_id:int! hadm_id:int specimen_id:int itemid:int! order_provider_id
      charttime:timestamp storetime:timestamp value valuenum:float valueuom ref_range_lower:float
      ref_range_upper:float flag priority comments
  microbiologyevents:
    key: microevent_id
    time: charttime
    columns: >-
      microevent_id:int! subject_id:int! hadm_id:int micro_specimen_id:int order_provider_id
      chartdate:timestamp charttime:timestamp spec_itemid:int spec_type_desc test_seq:int
      storedate:timestamp storetime:timestamp test_itemid:int test_name org_itemid:int org_name
      isolate_num:int quantity ab_itemid:int ab_name dilution_text dilution_comparison dilution_value:float
      interpretation comments
  omr:
    time: chartdate
    columns: subject_id:int! chartdate:date seq_num:int result_name result_value
  patients:
    key: subject_id
    columns: subject_id:int! gender anchor_age:int anchor_year:int anchor_year_group dod:date
  pharmacy:
    key: pharmacy_id
    time: starttime
    columns: >-
      subject_id:int! hadm_id:int! pharmacy_id:int! poe_id starttime:timestamp stoptime:timestamp medication
      proc_type status entertime:timestamp verifiedtime:timestamp route frequency disp_sched infusion_type
      sliding_scale lockout_interval basal_rate:float one_hr_max doses_per_24_hrs:float duration:float
      duration_interval expiration_value:int expiration_unit expirationdate:timestamp dispensation
      fill_quantity
  poe:
    key: poe_id
    time: ordertime
    columns: >-
      poe_id! poe_seq:int subject_id:int! hadm_id:int ordertime:timestamp order_type order_subtype
      transaction_type discontinue_of_poe_id discontinued_by_poe_id order_provider_id order_status
  poe_detail:
    columns: poe_id! poe_seq:int subject_id:int! field_name field_value
  prescriptions:
    time: starttime
    columns: >-
      subject_id:int! hadm_id:int! pharmacy_id:int poe_id poe_seq:int order_provider_id starttime:timestamp
      stoptime:timestamp drug_type drug formulary_drug_cd gsn ndc prod_strength form_rx dose_val_rx
      dose_unit_rx form_val_disp form_unit_disp doses_per_24_hrs:float route
  procedures_icd:
    time: chartdate
    columns: subject_id:int! hadm_id:int! seq_num:int chartdate:date icd_code icd_version:int
  provider:
    key: provider_id
    columns: provider_id!
  services:
    time: transfertime
    columns: subject_id:int! hadm_id:int! transfertime:timestamp prev_service curr_service
  transfers:
    key: transfer_id
    time: intime
    columns: subject_id:int! hadm_id:int transfer_id:int! eventtype careunit intime:timestamp outtime:timestamp
icu:
  caregiver:
    key: caregiver_id
    columns: caregiver_id:int!
  chartevents:
    time: charttime
    columns: >-
      subject_id:int! hadm_id:int! stay_id:int! caregiver_id:int charttime:timestamp storetime:timestamp
      itemid:int! value valuenum:float valueuom warning:int
  d_items:
    key: itemid
    columns: >-
      itemid:int! label abbreviation linksto category unitname param_type lownormalvalue:float
      highnormalvalue:float
  datetimeevents:
    time: charttime
    columns: >-
      subject_id:int! hadm_id:int! stay_id:int! caregiver_id:int charttime:timestamp storetime:timestamp
      itemid:int! value:timestamp valueuom warning:int
  icustays:
    key: stay_id
    time: intime
    columns: >-
      subject_id:int! hadm_id:int! stay_id:int! first_careunit last_careunit intime:timestamp
      outtime:timestamp los:float
  ingredientevents:
    time: starttime
    columns: >-
      subject_id:int! hadm_id:int! stay_id:int caregiver_id:int starttime:timestamp endtime:timestamp
      storetime:timestamp itemid:int! amount:float amountuom rate:float rateuom orderid:int linkorderid:int
      statusdescription originalamount:float originalrate:float
  inputevents:
    time: starttime
    columns: >-
      subject_id:int! hadm_id:int! stay_id:int caregiver_id:int starttime:timestamp endtime:timestamp
      storetime:timestamp itemid:int! amount:float amountuom rate:float rateuom orderid:int linkorderid:int
      ordercategoryname secondaryordercategoryname ordercomponenttypedescription ordercategorydescription
      patientweight:float totalamount:float totalamountuom isopenbag:int continueinnextdept:int
      statusdescription originalamount:float originalrate:float
  outputevents:
    time: charttime
    columns: >-
      subject_id:int! hadm_id:int! stay_id:int! caregiver_id:int charttime:timestamp storetime:timestamp
      itemid:int! value:float valueuom
  procedureevents:
    time: starttime
    columns: >-
      subject_id:int! hadm_id:int! stay_id:int! caregiver_id:int starttime:timestamp endtime:timestamp
      storetime:timestamp itemid:int! value:float valueuom location locationcategory orderid:int
      linkorderid:int ordercategoryname ordercategorydescription patientweight:float isopenbag:int
      continueinnextdept:int statusdescription originalamount:float originalrate:float
ed:
  diagnosis:
    columns: subject_id:int! stay_id:int! seq_num:int icd_code icd_version:int icd_title
  edstays:
    key: stay_id
    time: intime
    columns: >-
      subject_id:int! hadm_id:int stay_id:int! intime:timestamp outtime:timestamp gender race
      arrival_transport disposition
  medrecon:
    time: charttime
    columns: subject_id:int! stay_id:int! charttime:timestamp name gsn ndc etc_rn:int etccode etcdescription
  pyxis:
    time: charttime
    columns: subject_id:int! stay_id:int! charttime:timestamp med_rn:int name gsn_rn:int gsn
  triage:
    key: stay_id
    columns: >-
      subject_id:int! stay_id:int! temperature:float heartrate:float resprate:float o2sat:float sbp:float
      dbp:float pain acuity:float chiefcomplaint
  vitalsign:
    time: charttime
    columns: >-
      subject_id:int! stay_id:int! charttime:timestamp temperature:float heartrate:float resprate:float
      o2sat:float sbp:float dbp:float rhythm pain
note:
  discharge:
    key: note_id
    time: charttime
    columns: note_id! subject_id:int! hadm_id:int note_type note_seq:int charttime:timestamp storetime:timestamp text
  discharge_detail:
    columns: note_id! subject_id:int! field_name field_value field_ordinal:int
  radiology:
    key: note_id
    time: charttime
    columns: note_id! subject_id:int! hadm_id:int note_type note_seq:int charttime:timestamp storetime:timestamp text
  radiology_detail:
    columns: note_id! subject_id:int! field_name field_value field_ordinal:int
