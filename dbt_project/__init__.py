"""The dbt project: staging, clinical concepts and macros, and the one runner."""
