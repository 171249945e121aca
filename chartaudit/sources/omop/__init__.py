"""Reading an OMOP database's tables. dbt_project/adapters/omop says what their rows mean."""
