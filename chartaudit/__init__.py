"""The library: studies, charts, scenarios, episodes and grading. It needs no Dagster, dbt or model client."""
