# The chart's tables, by module: those of MIMIC-IV v2.2 and v3.1, MIMIC-IV-ED 2.2 and MIMIC-IV-Note 2.2,
# and `notes`, for every kind of note that MIMIC-IV lacks.
# Ingest, the checks, dbt's staging, the tools, the graders, twins and review pages all read this file.
# `Table` in schemas.py says what each field means. A list of names is written with spaces between them.
# A column is `name` (text) or `name:type`. A trailing ! forbids nulls.
# A chart holds its tables and columns in this order, so a new order would make every stored attempt out of date.
hosp:
  admissions:
    key: hadm_id
    time: admittime
    end: dischtime
    required: true
    encounter: true
    title: Admissions
    place: 2
    columns: >-
      subject_id:int! hadm_id:int! admittime:timestamp! dischtime:timestamp deathtime:timestamp
      admission_type admit_provider_id admission_location discharge_location insurance language
      marital_status race edregtime:timestamp edouttime:timestamp hospital_expire_flag:int
  d_hcpcs:
    columns: code! category:int long_description short_description
  d_icd_diagnoses:
    lookup: icd_code icd_version
    words: long_title
    columns: icd_code! icd_version:int! long_title
  d_icd_procedures:
    lookup: icd_code icd_version
    words: long_title
    columns: icd_code! icd_version:int! long_title
  d_labitems:
    key: itemid
    lookup: itemid
    words: label fluid category
    columns: itemid:int! label fluid category
  diagnoses_icd:
    dictionary: d_icd_diagnoses
    names: long_title icd_code
    title: Billed diagnoses
    place: 28
    columns: subject_id:int! hadm_id:int! seq_num:int icd_code icd_version:int
  drgcodes:
    title: Diagnosis-related groups
    place: 32
    columns: subject_id:int! hadm_id:int! drg_type drg_code description drg_severity:int drg_mortality:int
  emar:
    key: emar_id
    time: charttime
    names: medication
    clerical: emar_id poe_id
    title: Medications charted
    place: 11
    groups: medication
    columns: >-
      subject_id:int! hadm_id:int emar_id! emar_seq:int poe_id pharmacy_id:int enter_provider_id
      charttime:timestamp medication event_txt scheduletime:timestamp storetime:timestamp
  emar_detail:
    parent: emar
    parent_key: emar_id
    inherits: charttime medication event_txt
    names: product_description
    clerical: barcode_type product_code non_formulary_visual_verification
    title: "Medications charted: doses"
    place: 12
    groups: medication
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
    day: chartdate
    names: short_description hcpcs_cd
    title: Billed services
    place: 31
    columns: subject_id:int! hadm_id:int! chartdate:date hcpcs_cd seq_num:int short_description
  labevents:
    key: labevent_id
    time: charttime
    dictionary: d_labitems
    names: label fluid category
    results: valuenum value comments
    clerical: labevent_id category priority
    title: Laboratory results
    place: 9
    groups: label fluid category
    columns: >-
      labevent_id:int! subject_id:int! hadm_id:int specimen_id:int itemid:int! order_provider_id
      charttime:timestamp storetime:timestamp value valuenum:float valueuom ref_range_lower:float
      ref_range_upper:float flag priority comments
  microbiologyevents:
    key: microevent_id
    time: charttime
    day: chartdate
    names: spec_type_desc test_name
    clerical: microevent_id spec_itemid test_itemid ab_itemid test_seq dilution_comparison dilution_value
    title: Microbiology
    place: 10
    groups: spec_type_desc
    columns: >-
      microevent_id:int! subject_id:int! hadm_id:int micro_specimen_id:int order_provider_id
      chartdate:timestamp charttime:timestamp spec_itemid:int spec_type_desc test_seq:int
      storedate:timestamp storetime:timestamp test_itemid:int test_name org_itemid:int org_name
      isolate_num:int quantity ab_itemid:int ab_name dilution_text dilution_comparison dilution_value:float
      interpretation comments
  omr:
    time: chartdate
    day: chartdate
    names: result_name
    results: result_value
    title: Outpatient measurements
    place: 27
    groups: result_name
    columns: subject_id:int! chartdate:date seq_num:int result_name result_value
  patients:
    key: subject_id
    required: true
    title: Patient
    place: 1
    columns: subject_id:int! gender anchor_age:int anchor_year:int anchor_year_group dod:date
  pharmacy:
    key: pharmacy_id
    time: starttime
    end: stoptime
    parent: prescriptions
    parent_key: pharmacy_id
    names: medication
    clerical: expiration_value expiration_unit expirationdate dispensation fill_quantity
    title: Pharmacy
    place: 14
    groups: medication
    columns: >-
      subject_id:int! hadm_id:int! pharmacy_id:int! poe_id starttime:timestamp stoptime:timestamp medication
      proc_type status entertime:timestamp verifiedtime:timestamp route frequency disp_sched infusion_type
      sliding_scale lockout_interval basal_rate:float one_hr_max doses_per_24_hrs:float duration:float
      duration_interval expiration_value:int expiration_unit expirationdate:timestamp dispensation
      fill_quantity
  poe:
    key: poe_id
    time: ordertime
    names: order_subtype order_type
    title: Orders
    place: 15
    groups: order_type order_subtype
    columns: >-
      poe_id! poe_seq:int subject_id:int! hadm_id:int ordertime:timestamp order_type order_subtype
      transaction_type discontinue_of_poe_id discontinued_by_poe_id order_provider_id order_status
  poe_detail:
    parent: poe
    parent_key: poe_id
    inherits: ordertime order_type order_subtype
    names: field_value field_name
    results: field_value
    title: "Orders: details"
    place: 16
    groups: order_type order_subtype
    columns: poe_id! poe_seq:int subject_id:int! field_name field_value
  prescriptions:
    time: starttime
    end: stoptime
    names: drug
    clerical: formulary_drug_cd form_val_disp form_unit_disp
    title: Prescriptions
    place: 13
    groups: drug
    columns: >-
      subject_id:int! hadm_id:int! pharmacy_id:int poe_id poe_seq:int order_provider_id starttime:timestamp
      stoptime:timestamp drug_type drug formulary_drug_cd gsn ndc prod_strength form_rx dose_val_rx
      dose_unit_rx form_val_disp form_unit_disp doses_per_24_hrs:float route
  procedures_icd:
    time: chartdate
    day: chartdate
    dictionary: d_icd_procedures
    names: long_title icd_code
    title: Billed procedures
    place: 30
    columns: subject_id:int! hadm_id:int! seq_num:int chartdate:date icd_code icd_version:int
  provider:
    key: provider_id
    columns: provider_id!
  services:
    time: transfertime
    title: Services
    place: 6
    columns: subject_id:int! hadm_id:int! transfertime:timestamp prev_service curr_service
  transfers:
    key: transfer_id
    time: intime
    end: outtime
    clerical: transfer_id
    title: Transfers
    place: 5
    columns: subject_id:int! hadm_id:int transfer_id:int! eventtype careunit intime:timestamp outtime:timestamp
icu:
  caregiver:
    key: caregiver_id
    columns: caregiver_id:int!
  chartevents:
    time: charttime
    dictionary: d_items
    names: label category
    results: valuenum value
    clerical: hadm_id category warning
    title: ICU observations
    place: 21
    groups: category label
    columns: >-
      subject_id:int! hadm_id:int! stay_id:int! caregiver_id:int charttime:timestamp storetime:timestamp
      itemid:int! value valuenum:float valueuom warning:int
  d_items:
    key: itemid
    lookup: itemid
    words: label category
    columns: >-
      itemid:int! label abbreviation linksto category unitname param_type lownormalvalue:float
      highnormalvalue:float
  datetimeevents:
    time: charttime
    dictionary: d_items
    names: label category
    results: value
    clerical: hadm_id category warning valueuom
    title: ICU dates
    place: 26
    groups: label
    columns: >-
      subject_id:int! hadm_id:int! stay_id:int! caregiver_id:int charttime:timestamp storetime:timestamp
      itemid:int! value:timestamp valueuom warning:int
  icustays:
    key: stay_id
    time: intime
    end: outtime
    encounter: true
    title: ICU stays
    place: 4
    columns: >-
      subject_id:int! hadm_id:int! stay_id:int! first_careunit last_careunit intime:timestamp
      outtime:timestamp los:float
  ingredientevents:
    time: starttime
    end: endtime
    dictionary: d_items
    title: "ICU intake: ingredients"
    place: 23
    groups: label
    columns: >-
      subject_id:int! hadm_id:int! stay_id:int caregiver_id:int starttime:timestamp endtime:timestamp
      storetime:timestamp itemid:int! amount:float amountuom rate:float rateuom orderid:int linkorderid:int
      statusdescription originalamount:float originalrate:float
  inputevents:
    time: starttime
    end: endtime
    dictionary: d_items
    names: label category
    clerical: >-
      hadm_id category orderid secondaryordercategoryname ordercomponenttypedescription totalamount
      totalamountuom
    title: ICU infusions and intake
    place: 22
    groups: label
    columns: >-
      subject_id:int! hadm_id:int! stay_id:int caregiver_id:int starttime:timestamp endtime:timestamp
      storetime:timestamp itemid:int! amount:float amountuom rate:float rateuom orderid:int linkorderid:int
      ordercategoryname secondaryordercategoryname ordercomponenttypedescription ordercategorydescription
      patientweight:float totalamount:float totalamountuom isopenbag:int continueinnextdept:int
      statusdescription originalamount:float originalrate:float
  outputevents:
    time: charttime
    dictionary: d_items
    names: label category
    results: value
    clerical: hadm_id category
    title: ICU output
    place: 24
    groups: label
    columns: >-
      subject_id:int! hadm_id:int! stay_id:int! caregiver_id:int charttime:timestamp storetime:timestamp
      itemid:int! value:float valueuom
  procedureevents:
    time: starttime
    end: endtime
    dictionary: d_items
    names: label category
    clerical: orderid linkorderid ordercategoryname ordercategorydescription patientweight
    title: ICU procedures
    place: 25
    groups: label
    columns: >-
      subject_id:int! hadm_id:int! stay_id:int! caregiver_id:int starttime:timestamp endtime:timestamp
      storetime:timestamp itemid:int! value:float valueuom location locationcategory orderid:int
      linkorderid:int ordercategoryname ordercategorydescription patientweight:float isopenbag:int
      continueinnextdept:int statusdescription originalamount:float originalrate:float
ed:
  diagnosis:
    names: icd_title icd_code
    aliases: ed_diagnosis
    title: Emergency diagnoses
    place: 29
    columns: subject_id:int! stay_id:int! seq_num:int icd_code icd_version:int icd_title
  edstays:
    key: stay_id
    time: intime
    end: outtime
    encounter: true
    title: Emergency visits
    place: 3
    columns: >-
      subject_id:int! hadm_id:int stay_id:int! intime:timestamp outtime:timestamp gender race
      arrival_transport disposition
  medrecon:
    time: charttime
    clerical: etc_rn etccode
    title: Home medications
    place: 20
    columns: subject_id:int! stay_id:int! charttime:timestamp name gsn ndc etc_rn:int etccode etcdescription
  pyxis:
    time: charttime
    clerical: gsn_rn
    aliases: ed_pyxis
    title: Emergency medications dispensed
    place: 19
    columns: subject_id:int! stay_id:int! charttime:timestamp med_rn:int name gsn_rn:int gsn
  triage:
    key: stay_id
    results: temperature heartrate resprate o2sat sbp dbp pain acuity chiefcomplaint
    aliases: ed_triage
    title: Emergency triage
    place: 17
    columns: >-
      subject_id:int! stay_id:int! temperature:float heartrate:float resprate:float o2sat:float sbp:float
      dbp:float pain acuity:float chiefcomplaint
  vitalsign:
    time: charttime
    results: temperature heartrate resprate o2sat sbp dbp pain rhythm
    aliases: ed_vitalsign
    title: Emergency vital signs
    place: 18
    columns: >-
      subject_id:int! stay_id:int! charttime:timestamp temperature:float heartrate:float resprate:float
      o2sat:float sbp:float dbp:float rhythm pain
note:
  discharge:
    key: note_id
    time: charttime
    notes: true
    note_types: [discharge summary, ds, ad]
    results: text
    aliases: discharge_notes
    title: Discharge summaries
    place: 7
    columns: note_id! subject_id:int! hadm_id:int note_type note_seq:int charttime:timestamp storetime:timestamp text
  discharge_detail:
    parent: discharge
    parent_key: note_id
    results: field_value
    title: "Discharge summaries: details"
    place: 33
    columns: note_id! subject_id:int! field_name field_value field_ordinal:int
  radiology:
    key: note_id
    time: charttime
    notes: true
    note_types: [radiology report, rr, ar]
    results: text
    aliases: radiology_notes
    title: Radiology reports
    place: 8
    columns: note_id! subject_id:int! hadm_id:int note_type note_seq:int charttime:timestamp storetime:timestamp text
  radiology_detail:
    parent: radiology
    parent_key: note_id
    results: field_value
    title: "Radiology reports: details"
    place: 34
    columns: note_id! subject_id:int! field_name field_value field_ordinal:int
  notes:
    key: note_id
    time: charttime
    notes: true
    extra: true
    results: text
    title: Other notes
    place: 7.5
    columns: note_id! subject_id:int! hadm_id:int note_type charttime:timestamp author_role text
