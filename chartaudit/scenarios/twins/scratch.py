"""Twins as the source of a scratch study. Each has ids and refs of its own there, so that none mix."""

import re
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

from duckdb import DuckDBPyConnection

from chartaudit.chart.database import literal, parquet
from chartaudit.chart.refs import REPEAT_MARK
from chartaudit.chart.schemas import TABLES, Column
from chartaudit.sources.source import table_file
from chartaudit.study.cases import AnswerKey

REF_COLUMN = "twin_ref"
STRIDE = 10**12
"""Above every id in MIMIC-IV."""
IS_ID = re.compile("(_id|orderid)$")
TWIN_IN_REF = re.compile(r"(?<=:)\d+#")


def write_source(
    database: DuckDBPyConnection, cache: Path, scratch: Path, edited: Sequence[str], wanted: Sequence[str]
) -> None:
    """Write the `wanted` tables into the cache `scratch`. Patients' tables not `edited` have no rows."""
    for name in wanted:
        table, target = TABLES[name], table_file(scratch, name)
        target.parent.mkdir(parents=True, exist_ok=True)
        if not table.holds_patients:
            shutil.copyfile(table_file(cache, name), target)
            continue
        rows = f"select *, '' as {REF_COLUMN} from {parquet(table_file(cache, name))} limit 0"
        if name in edited:
            # As in dbt's own refs, identical rows share one.
            ref = f"replace(split_part(ref, '{REPEAT_MARK}', 1), ':', ':' || twin || '#')"
            rows = f"select {', '.join(map(_apart, table.columns))}, {ref} as {REF_COLUMN} from edited_{name}"
        database.execute(f"copy ({rows}) to {literal(target)} (format parquet)")


def _apart(column: Column) -> str:
    name = f'"{column.name}"'
    if not IS_ID.search(column.name):
        return name
    return (
        f"{name} + twin * {STRIDE} as {name}"
        if column.type == "BIGINT"
        else f"twin || '#' || {name} as {name}"
    )


def scratch_parameters(parameters: Mapping[str, str], twin: int) -> dict[str, str]:
    def apart(value: str) -> str:
        return str(int(value) + twin * STRIDE) if value.isdecimal() else f"{twin}#{value}"

    return {name: apart(value) if IS_ID.search(name) else value for name, value in parameters.items()}


def served_key(key: AnswerKey) -> AnswerKey:
    """A key from the scratch study, with the refs and ids of the chart that is served."""

    def served(name: str) -> str:
        whole, _, part = name.partition("/")
        return f"{whole}/{int(part) % STRIDE}" if part.isdecimal() else name

    evidence = [
        cited.model_copy(update={"ref": TWIN_IN_REF.sub("", cited.ref or "")}) for cited in key.evidence
    ]
    row_sets = {
        served(name): tuple(TWIN_IN_REF.sub("", ref) for ref in refs) for name, refs in key.row_sets.items()
    }
    return key.model_copy(update={"evidence": tuple(evidence), "row_sets": row_sets})
