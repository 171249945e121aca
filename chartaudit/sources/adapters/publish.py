"""An adapter's tables as the study's own, through the same mapping as files in MIMIC-IV's shape."""

from chartaudit.sources.adapters.unmapped import Unmapped
from chartaudit.sources.mapping.as_read import AsRead
from chartaudit.sources.mapping.step import map_source
from chartaudit.sources.source import Source, SourceTable
from chartaudit.sources.typed_parquet import count_rows
from chartaudit.study.folder import Study
from chartaudit.study.progress import Progress


def publish(study: Study, unmapped: Unmapped, progress: Progress) -> Source:
    tables = {
        name: SourceTable(rows=count_rows(file), fingerprint=unmapped.fingerprints[name])
        for name, file in unmapped.files.items()
    }
    source = Source(kind="restricted", tables=tables, left_out=unmapped.left_out)
    read = AsRead(study.cache, source, unmapped.files, coded=True, lost=unmapped.lost)
    return map_source(study, read, progress)
