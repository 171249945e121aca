# runner.py copies what a build needs of this project, and the scenarios' SQL, to a study's cache/dbt/project.
# Relative paths start from that folder.
name: chartaudit
profile: chartaudit

flags:
  send_anonymous_usage_stats: false

models:
  chartaudit:
    +materialized: by_patients
    staging:
      +materialized: bare_view

seeds:
  chartaudit:
    # Codes keep their leading zeros, and thresholds their exact digits.
    scenarios:
      +column_types: {name: varchar, value: varchar}
    shared:
      shared_criteria:
        +column_types: {value: varchar}
