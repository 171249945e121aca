"""An adapter's tables as the study's own. It maps no code yet, so tables of coded rows are not supplied."""

import pyarrow as pa

from chartaudit.chart.database import connect, parquet
from chartaudit.chart.schemas import TABLES
from chartaudit.sources.adapters.unmapped import MAPPED_COLUMNS, Unmapped
from chartaudit.sources.source import Source, SourceTable, source_file, table_file
from chartaudit.sources.typed_parquet import count_rows, write_rows
from chartaudit.study.files import replacing, sha256_of, write_atomically
from chartaudit.study.folder import Study
from chartaudit.study.progress import Progress
from chartaudit.study.settings import Settings


def publish(study: Study, settings: Settings, unmapped: Unmapped, progress: Progress) -> Source:
    source_file(study.cache).unlink(missing_ok=True)
    tables = {}
    with connect() as database:
        for name, table in TABLES.items():
            file = table_file(study.cache, name)
            file.with_suffix(".receipt.json").unlink(missing_ok=True)
            supplied = name in unmapped.files and not {*MAPPED_COLUMNS} & {*table.column_names}
            with replacing(file) as scratch:
                rows = database.sql(f"from {parquet(unmapped.files[name])}") if supplied else None
                batches = rows.select(*table.column_names).to_arrow_reader() if rows is not None else ()
                write_rows(table, map(pa.table, batches), scratch)
            if supplied:
                tables[name] = SourceTable(rows=count_rows(file), fingerprint=sha256_of(file))
    source = Source(kind="restricted", tables=tables)
    write_atomically(source_file(study.cache), source.model_dump_json().encode())
    return source
