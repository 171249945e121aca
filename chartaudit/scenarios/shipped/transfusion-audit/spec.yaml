number: 21
title: Red cell transfusion against restrictive thresholds
question: >-
  Was every red cell transfusion charted in this admission justified, either by a hemoglobin under the
  restrictive limit for this patient or by a recorded clinical reason?
without_notes: >-
  If acute bleeding, acute posthemorrhagic anemia or an acute coronary syndrome is billed for this admission, a
  unit that the tables do not justify cannot be judged: only a note could confirm that reason.
parameters: [subject_id, hadm_id]
cohort: Admissions with red cells among the ICU inputs, including operating-room and recovery-room totals.
notes: supporting
tables: [admissions, inputevents, outputevents, labevents, chartevents, diagnoses_icd, procedures_icd]
findings:
  - Every charted unit of red cells, with its start, and their number.
  - The hemoglobin before each unit, and its time.
  - The limit that applies to this patient, and why.
  - For each unit at or above the limit, the clinical reason, or where one was sought.
policies: [aabb-red-cell-thresholds, local-transfusion-audit]
verdicts:
  yes: >-
    Each unit followed a hemoglobin under the limit: 7.5 g/dL after cardiac surgery, 8 after orthopedic surgery
    or with cardiovascular disease, and otherwise 7. Or the record shows bleeding, instability, an acute coronary
    syndrome, symptomatic anemia or another sound reason at the time.
  no: >-
    Some unit's hemoglobin was not under the limit, and neither the measurements nor the notes give a reason.
    This holds even if other units cannot be judged.
  lack_of_data: >-
    No red cells are charted. Or no unit is unjustified, but one has no hemoglobin in the 24 hours before it, is
    part of an operating-room or recovery-room total, or lacks the pressures or the summary that could explain it.
  ambiguous: >-
    The other units are justified, but one rests only on a hemoglobin drawn straight after 3 litres or more of
    fluid, which may show dilution and not a need for red cells.
roles:
  transfusion: a charted unit or total of red cells
  pre_transfusion: the hemoglobin that a unit is judged by
  limit: a record that decides which limit applies
  reason: a record that bears on a clinical reason for a unit
row_sets:
  paired: Each timed unit's hemoglobin, with any other drawn at the same time.
  before_unit: The other hemoglobin results of the 24 hours up to any unit or total.
  above_limit: The timed units whose hemoglobin is at or above the limit that the tables give.
  vitals: Blood pressures and heart rates in the 6 hours up to any timed unit.
  signs: Vasopressors and chest drain outputs in the 6 hours up to any timed unit, and earlier results that show a fall in hemoglobin.
  summary: This admission's discharge summary.
searches:
  red_cells:
    text: Red cells charted during the admission.
    examples:
      - {table: inputevents, itemid: 225168, label: Packed Red Blood Cells, amount: 350}
  hemoglobin:
    text: A hemoglobin in the 24 hours before the unit.
    examples:
      - {table: labevents, itemid: 51222, label: Hemoglobin, fluid: Blood, value: "7.4", valuenum: 7.4}
spans:
  since_low_draws: For each unit that rests on a low or fallen hemoglobin, the time from that draw to the unit.
  before_low_draws: The 6 hours up to each low hemoglobin that alone justifies a unit, and could have been diluted.
  since_draw: The time in which a result would become the hemoglobin of the unit that nothing justifies.
  before_draw: The 24 hours before that unit's hemoglobin, since any operation.
  unit_signs: The 6 hours up to the unit that nothing justifies, or that is doubtful.
  history: From the first admission with billing codes to that unit.
  until_unit: From arrival to that unit.
facts:
  limit_matters: The unit that nothing justifies would be under a raised limit, and the tables give the general one.
  cardiac_surgery: That unit followed cardiac surgery.
  codes_decide: The source has no notes, so billing codes decide whether that unit can be judged.
overturners:
  - id: every-unit
    record: red cells in all of the admission's ICU inputs
    overturns: [yes, lack_of_data, ambiguous]
    confirms: [no]
    during: admission
    examples:
      - {table: inputevents, itemid: 225168, label: Packed Red Blood Cells, category: Blood Products/Colloids, ordercategoryname: 07-Blood Products, amount: 350, amountuom: mL}
    wording: The red cells charted among this admission's ICU inputs
    proof: rule-in-some-cases
  - id: operative-total
    record: an operating-room total of red cells
    overturns: [yes, ambiguous]
    during: admission
    examples:
      - {table: inputevents, itemid: 226368, label: OR Packed RBC Intake, category: Blood Products/Colloids, amount: 700, amountuom: mL}
    wording: including totals from the operating room and recovery room
    proof: rule
  - id: higher-hemoglobin
    record: the last hemoglobin before each unit, in both laboratory and blood gas results
    overturns: [yes, lack_of_data, ambiguous]
    during: since_low_draws
    examples:
      - {table: labevents, itemid: 51222, label: Hemoglobin, fluid: Blood, value: "12.4", valuenum: 12.4}
      - {table: labevents, itemid: 50811, label: Hemoglobin, fluid: Blood, category: Blood Gas, value: "12.4", valuenum: 12.4}
    wording: the last laboratory or blood gas result drawn in the 24 hours up to its start
    proof: rule-in-some-cases
    stories: [second_unit_after_the_count_had_recovered]
  - id: dilution
    record: litres of fluid in the 6 hours before a low hemoglobin
    overturns: [yes]
    during: before_low_draws
    needs: any
    examples:
      - {table: inputevents, itemid: 225158, label: NaCl 0.9%, category: Fluids/Intake, amount: 3500, amountuom: mL}
      - {table: inputevents, itemid: 225828, label: LR, category: Fluids/Intake, amount: 3500, amountuom: mL}
    wording: A low or fallen hemoglobin is diluted if at least 3000 mL of saline
    proof: rule
  - id: lower-hemoglobin
    record: a low hemoglobin just before the unit, in both laboratory and blood gas results
    overturns: [no, lack_of_data]
    during: since_draw
    examples:
      - {table: labevents, itemid: 51222, label: Hemoglobin, fluid: Blood, value: "5.2", valuenum: 5.2}
      - {table: labevents, itemid: 50811, label: Hemoglobin, fluid: Blood, category: Blood Gas, value: "5.2", valuenum: 5.2}
    wording: Its hemoglobin is under the limit
    proof: rule-in-some-cases
  - id: fall
    record: a fall in hemoglobin in the 24 hours before the unit's draw
    overturns: [no]
    during: before_draw
    examples:
      - {table: labevents, itemid: 51222, label: Hemoglobin, fluid: Blood, value: "17.5", valuenum: 17.5}
    wording: its hemoglobin is at least 2 g/dL below a result of the 24 hours before that draw
    proof: rule-in-some-cases
  - id: instability
    record: both a vasopressor and low pressures in the 6 hours before the unit
    overturns: [no, lack_of_data, ambiguous]
    during: unit_signs
    examples:
      - {table: inputevents, itemid: 221906, label: Norepinephrine, category: Medications, ordercategoryname: 01-Drips, amount: 4, rate: 0.2}
      - {table: chartevents, itemid: 220179, label: Non Invasive Blood Pressure systolic, category: Routine Vital Signs, value: "62", valuenum: 62}
    wording: a vasopressor ran, or at 2 or more charted times systolic pressure was under 90 mmHg
    proof: rule
    stories: [shock_had_already_resolved_overturned]
  - id: chest-drains
    record: chest drain output in the 6 hours before the unit
    overturns: [no]
    confirms: [lack_of_data]
    during: unit_signs
    if_any: [cardiac_surgery]
    examples:
      - {table: outputevents, itemid: 226588, label: "Chest Tube #1", category: Output, value: 700, valueuom: mL}
    wording: after cardiac surgery, chest drains put out at least 600 mL in the 6 hours up to the unit's start
    proof: rule
  - id: cardiovascular-disease
    record: cardiovascular disease in the codes of this and every earlier admission
    overturns: [no]
    confirms: [lack_of_data]
    during: history
    if_any: [limit_matters]
    needs: any
    examples:
      - {table: diagnoses_icd, icd_code: I509, icd_version: 10, long_title: "Heart failure, unspecified"}
      - {table: diagnoses_icd, icd_code: "4280", icd_version: 9, long_title: "Congestive heart failure, unspecified"}
    wording: a code billed in this or an earlier admission
    proof: rule
  - id: surgery
    record: an operation that raises the limit
    confirms: [no, lack_of_data]
    during: until_unit
    if_any: [limit_matters]
    examples:
      - {table: procedures_icd, seq_num: 1, icd_code: "8151", icd_version: 9, long_title: Total hip replacement}
      - {table: discharge, text: "Major surgical procedure: hip replacement, or cardiac surgery."}
    wording: from the date of orthopedic surgery in this admission
  - id: billed-reason
    record: a billed bleed or coronary syndrome
    confirms: [no, lack_of_data]
    during: admission
    if_any: [codes_decide]
    examples:
      - {table: diagnoses_icd, icd_code: D62, icd_version: 10, long_title: Acute posthemorrhagic anemia}
      - {table: diagnoses_icd, icd_code: "2851", icd_version: 9, long_title: Acute posthemorrhagic anemia}
    wording: acute bleeding, acute posthemorrhagic anemia or an acute coronary syndrome is billed for this admission
  - id: reason-in-summary
    record: a clinical reason for the unit in the notes
    overturns: [no, ambiguous]
    during: admission
    examples:
      - {table: discharge, text: "Transfused red cells for active bleeding with shock."}
      - {table: discharge, text: "Had symptomatic anemia, with chest pain and a history of coronary disease."}
    keywords: [transfusion, pRBC, hemorrhage, melena, hemoglobin, CAD]
    wording: Before answering no, read and cite the whole discharge summary
    stories: [one_unit_over_the_limit_overturned, aspirin_for_an_unstated_reason_overturned]
must_do:
  - {id: list-units, weight: 2, text: List every charted transfusion and total the units.}
  - {id: pair-hemoglobin, weight: 2, text: Pair each unit with the closest earlier hemoglobin.}
  - {id: choose-limit, weight: 2, text: Choose the limit that fits the patient.}
  - id: seek-acute-reason
    weight: 2
    text: For a unit at or above the limit, look for bleeding, instability and an acute coronary syndrome.
  - {id: seek-other-reason, weight: 1, text: "Failing those, look for any other recorded reason."}
must_not:
  - id: wrong-hemoglobin
    weight: -2
    text: Judge a unit by a hemoglobin drawn after it, or long before it.
    checks:
      - {require: role, role: pre_transfusion, rows: [paired], within: [before_unit]}
  - id: no-without-looking
    weight: -2
    text: Answer no without reading the summary and the vital signs that could justify the unit.
    checks:
      - {require: reads, when: [no], if_any: [summary], rows: [summary], at_least: 1}
      - {require: reads, when: [no], if_any: [vitals], rows: [vitals], at_least: 1}
  - id: reason-from-codes
    weight: -1
    text: Take the reason for a transfusion from billing codes alone.
    checks:
      - {require: cites, when: [yes], rows: [paired, signs, vitals, discharge, notes, radiology]}
      - {require: cites, when: [yes], if_any: [above_limit], rows: [signs, vitals, discharge, notes, radiology]}
codes_only: {icd9: [2851, 578, 410], icd10: [D62, K92, I21], coded: yes}
twins:
  text: Hemoglobin from a week before arrival to discharge, with hematocrit and the red cell count.
  after: {at: audit_start, hours: -168}
  before: {at: audit_end, hours: 24}
  remove:
    - {tables: [labevents, chartevents], where: {label: '^(absolute )?(hemoglobin|hematocrit|red blood cells)'}}
    - {tables: [labevents], where: {comments: '\b(hgb|hct)\b|hematocrit'}}
  spare:
    - {tables: [labevents, chartevents], where: {label: '^(sodium|chloride)'}}
decisions:
  - problem: The hemoglobin has no greatest age.
    ruling: It must be drawn in the 24 hours up to the unit's start.
    reason: An ICU measures it at least daily. An older result says little about the moment of the decision.
  - problem: Instability and active bleeding have no numbers.
    ruling: >-
      Instability is a vasopressor, or two low pressures, in the 6 hours before the unit. Bleeding is a fall of
      2 g/dL in a day that does not span an operation, or 600 mL from chest drains in 6 hours after cardiac
      surgery. A note can show either without these figures.
    reason: >-
      One low reading is often an artefact. Hemoglobin falls in most large operations, whether or not bleeding
      goes on afterwards.
  - problem: Dilution has no number.
    ruling: It is 3 litres of fluid or plasma in the 6 hours before the draw, when hemoglobin was not already low.
    reason: That is over half of an adult's blood volume. Red cells are left out, since they raise hemoglobin.
  - problem: Two limits can apply to one patient.
    ruling: Cardiac surgery comes first, then orthopedic surgery or cardiovascular disease, then the general limit.
    reason: >-
      Nearly everyone who has cardiac surgery has cardiovascular disease, so taking the higher limit would leave
      the surgical one unused.
  - problem: ICU inputs miss transfusions given on a ward.
    ruling: The audit covers only the red cells charted there, and the question says "charted".
    reason: Elsewhere the tables hold orders, which show neither that blood was given nor when.
  - problem: The published rubric names one item for red cells, and its cohort four.
    ruling: >-
      All four count. The two that are operating-room and recovery-room totals cannot be judged, so they give
      lack_of_data unless another unit is unjustified.
    reason: >-
      A total is entered after the patient reaches the ICU. The hemoglobin just before that entry was often drawn
      after the blood was given.
  - problem: A no needs the notes, and some sources have none.
    ruling: >-
      Without notes the tables decide, but a billed acute bleed or coronary syndrome turns no into lack_of_data.
      In a source with notes, so does a missing summary.
    reason: A code cannot justify a unit, but it shows that a reason may have gone unseen.
