"""Scratch DuckDB connections over Parquet. Only dbt opens the warehouse."""

import glob
from pathlib import Path

import duckdb

from chartaudit.study.threads import thread_count

MEMORY_LIMIT = "2GB"
QUICK_PARQUET = "format parquet, dictionary_size_limit 2000, write_bloom_filter false"
"""For files that are only read whole. DuckDB would spend a third of its time trying dictionaries on ids."""


def connect(spill: Path | None = None) -> duckdb.DuckDBPyConnection:
    """An in-memory database that installs nothing, and spills into `spill` or nowhere."""
    database = duckdb.connect(
        config={
            "autoinstall_known_extensions": False,
            "memory_limit": MEMORY_LIMIT,
            "threads": thread_count(),
            # The default is the working folder, which is no place for patient data.
            "temp_directory": str(spill or ""),
        }
    )
    database.execute("set enable_progress_bar = false")
    return database


def literal(text: str | Path) -> str:
    """Text as a SQL string, for the places that take no parameter."""
    return "'" + str(text).replace("'", "''") + "'"


def parquet(path: Path) -> str:
    """SQL that reads this one file, though its folders' names look like patterns or partitions."""
    return f"read_parquet({literal(glob.escape(str(path)))}, hive_partitioning = false)"
