"""The former name of table_checks.py, until the report follows."""

from chartaudit.sources.table_checks import check_tables

__all__ = ["check_tables"]
