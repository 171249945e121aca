# The heading of each column on a clinician's page, in order. `time` stands for a table's own time or day.
# A test holds that every column of chartaudit/chart/tables.yaml is here.
first:
  time: Time
  label: Name
  vital: Vital sign
  medication: Drug
  drug: Drug
  name: Drug
  long_title: Description
  icd_title: Description
  description: Description
  short_description: Description
  result_name: Measurement
  order_type: Order
  order_subtype: Kind
  spec_type_desc: Specimen
  test_name: Test
  note_type: Kind of note
  exam: Examination
  author_role: Author
  eventtype: Event
  careunit: Unit
  first_careunit: First unit
  last_careunit: Last unit
  prev_service: From service
  curr_service: Service
  dischtime: Discharged
  outtime: Left
  endtime: Ended
  stoptime: Stopped
  deathtime: Died
  event_txt: Status
  value: Result
  valuenum: Number
  result_value: Result
  valueuom: Unit
  flag: Flag
  ref_range_lower: Normal from
  ref_range_upper: Normal to
  charted_as: Charted as
  dose: Dose given
  infusing_at: Rate
  dose_val_rx: Dose
  dose_unit_rx: Unit
  dose_due: Dose due
  dose_due_unit: Unit
  dose_given: Dose given
  dose_given_unit: Unit
  amount: Amount
  amountuom: Unit
  rate: Rate
  rateuom: Rate's unit
  infusion_rate: Rate
  infusion_rate_unit: Rate's unit
  route: Route
  frequency: Frequency
  doses_per_24_hrs: Doses a day
  prod_strength: Strength
  product_description: Product
  complete_dose_not_given: Whole dose withheld
  statusdescription: Status
  status: Status
  transaction_type: Action
  order_status: Status
  details: Details
  field_name: Field
  field_value: Entry
  org_name: Organism
  quantity: Quantity
  ab_name: Antibiotic
  dilution_text: MIC
  interpretation: Susceptibility
  chiefcomplaint: Complaint
  acuity: Acuity
  temperature: Temperature
  heartrate: Heart rate
  resprate: Respiratory rate
  o2sat: SpO2
  sbp: Systolic
  dbp: Diastolic
  rhythm: Rhythm
  pain: Pain
  location: Site
  admission_type: Admission type
  admission_location: Came from
  discharge_location: Discharged to
  arrival_transport: Arrived by
  disposition: Disposition
  los: Days
  seq_num: Rank
  icd_code: ICD code
  icd_version: ICD version
  hcpcs_cd: HCPCS code
  drg_code: DRG
  drg_type: DRG system
  drg_severity: Severity
  drg_mortality: Mortality risk
  etcdescription: Class
  comments: Comment
  text: Text
  gender: Sex
  anchor_age: Age in the anchor year
  anchor_year: Anchor year
  dod: Date of death
further:
  storetime: Recorded
  storedate: Date recorded
  scheduletime: Due
  entertime: Entered
  verifiedtime: Verified
  edregtime: Arrived in emergency
  edouttime: Left emergency
  hospital_expire_flag: Died in hospital
  insurance: Insurance
  language: Language
  marital_status: Marital status
  race: Race
  anchor_year_group: Real years
  fluid: Fluid
  category: Category
  priority: Priority
  warning: Warning shown
  patientweight: Weight (kg)
  totalamount: Total in the bag
  totalamountuom: Bag's unit
  originalamount: Amount at the start
  originalrate: Rate at the start
  ordercategoryname: Order category
  secondaryordercategoryname: Second category
  ordercomponenttypedescription: Component
  ordercategorydescription: Given as
  locationcategory: Kind of site
  isopenbag: Open bag
  continueinnextdept: Continued in the next unit
  administration_type: Given as
  barcode_type: Barcode
  reason_for_no_barcode: Why no barcode
  will_remainder_of_dose_be_given: Rest to be given
  product_amount_given: Product given
  product_unit: Product's unit
  product_code: Product code
  product_description_other: Other product
  prior_infusion_rate: Earlier rate
  infusion_rate_adjustment: Rate change
  infusion_rate_adjustment_amount: Changed by
  infusion_complete: Infusion complete
  completion_interval: Completed
  new_iv_bag_hung: New bag
  continued_infusion_in_other_location: Continued elsewhere
  restart_interval: Restarted
  side: Side
  site: Site
  non_formulary_visual_verification: Checked by sight
  proc_type: Kind of order
  disp_sched: Hours due
  infusion_type: Infusion type
  sliding_scale: Sliding scale
  lockout_interval: Lockout
  basal_rate: Basal rate
  one_hr_max: Hourly limit
  duration: Duration
  duration_interval: Duration's unit
  expiration_value: Expires after
  expiration_unit: Expiry's unit
  expirationdate: Expires
  dispensation: Dispensed from
  fill_quantity: Quantity filled
  drug_type: Part of the order
  formulary_drug_cd: Formulary code
  form_rx: Form
  form_val_disp: Amount dispensed
  form_unit_disp: Dispensed as
  isolate_num: Isolate
  dilution_comparison: MIC sign
  dilution_value: MIC value
  note_seq: Note number
  subject_id: Patient id
  hadm_id: Admission id
  stay_id: Stay id
  note_id: Note id
  specimen_id: Specimen id
  micro_specimen_id: Specimen id
  emar_id: Dose id
  pharmacy_id: Prescription id
  poe_id: Order id
  discontinue_of_poe_id: Stops order
  discontinued_by_poe_id: Stopped by order
  orderid: Order id
  linkorderid: First order id
# Keys and counters, which tell a reader nothing.
unshown: >-
  ref itemid labevent_id microevent_id transfer_id admit_provider_id enter_provider_id order_provider_id
  caregiver_id emar_seq poe_seq test_seq parent_field_ordinal field_ordinal spec_itemid test_itemid org_itemid ab_itemid
  gsn ndc gsn_rn med_rn etc_rn etccode
