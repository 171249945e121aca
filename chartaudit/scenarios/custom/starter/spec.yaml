# A small working scenario to edit into yours. `chartaudit scenario check` finds mistakes and previews the cohort.
title: Creatinine on arrival in the ICU
question: Was creatinine measured in the first 6 hours of this ICU stay?
parameters: [subject_id, hadm_id, stay_id]
cohort: Every ICU stay.
tables: [icustays, labevents]
# The agent must be able to find every threshold in the question or in a policy.
policies: [protocol]

# The agent never sees what follows, except the roles. A panel sees the verdicts, and a judge the rubric.
verdicts:
  yes: A creatinine was drawn in the first 6 hours of the stay.
  no: None was, and the stay lasted at least 6 hours.
  lack_of_data: None was, and the stay ended sooner.
roles:
  stay: the ICU stay
  result: a creatinine inside the window
findings:
  - When the stay began.
  - The first creatinine after that, with its time.
must_do:
  - {id: time-the-window, weight: 2, text: Count the hours from arrival in the ICU.}
must_not:
  - id: unsupported-verdict
    weight: -2
    text: Answer without citing the stay or a laboratory result.
    checks:
      - {require: cites, rows: [icustays, labevents]}
  - id: order-as-result
    weight: -1
    text: Treat an order as proof that the test was done.
