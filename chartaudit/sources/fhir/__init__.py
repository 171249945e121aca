"""Reading a FHIR R4 export. dbt_project/adapters/fhir says what its resources mean."""
