sources:
  - name: mimic
    description: Typed Parquet from ingest. A table that was not supplied has a file with no rows.
    config:
      meta:
        # The variables are set only while macros/by_patients.sql builds a range of patients.
        external_location: >-
          (from '../../mimic/{name}.parquet'
          where getvariable('first_patient') is null
          or subject_id between getvariable('first_patient') and getvariable('last_patient'))
    # dbt_project/staging.py lists the tables here, and writes a model stg_NAME for each.
    tables: []

  - name: study
    tables:
      - name: given_cases
        description: Cases that the rules must decide, whether or not their cohorts select them.
        config:
          meta:
            external_location: ../../given_cases.parquet
            dagster: {asset_key: [given_cases]}
