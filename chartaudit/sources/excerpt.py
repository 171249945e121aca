"""Some patients' rows of a source, as a smaller source."""

from collections.abc import Collection, Mapping
from pathlib import Path

import pyarrow as pa

from chartaudit.chart.database import QUICK_PARQUET, connect, literal, parquet
from chartaudit.chart.schemas import NOTE_TABLES, TABLES
from chartaudit.sources.source import Source, SourceTable, table_file
from chartaudit.sources.typed_parquet import NOTES_PER_GROUP, ROWS_PER_GROUP
from chartaudit.study.files import digest


def write_excerpt(cache: Path, source: Source, wanted: Mapping[str, Collection[int]], target: Path) -> Source:
    """Write these patients' rows of each table into the cache `target`. Dictionaries stay whole."""
    written = {}
    table_file(target, "patients").parent.mkdir()
    with connect(target / "spill") as database:
        # Each file is read once, so keeping its bytes would only fill memory.
        database.execute("set enable_external_file_cache = false")
        for name, patients in wanted.items():
            if name not in source.tables or not TABLES[name].holds_patients:
                table_file(target, name).hardlink_to(table_file(cache, name))
                continue
            listed = pa.table({"subject_id": pa.array(patients, pa.int64())})
            database.register("listed", listed).execute("create or replace table wanted as from listed")
            group = NOTES_PER_GROUP if name in NOTE_TABLES else ROWS_PER_GROUP
            [(rows,)] = database.execute(
                f"""copy (from {parquet(table_file(cache, name))} semi join wanted using (subject_id))
                to {literal(table_file(target, name))} ({QUICK_PARQUET}, row_group_size {group})"""
            ).fetchall()
            fingerprint = digest([source.tables[name].fingerprint, sorted(patients)])
            written[name] = SourceTable(rows=rows, fingerprint=fingerprint)
    return source.model_copy(update={"tables": written})
