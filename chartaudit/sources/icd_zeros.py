"""ICD codes whose leading zeros were lost when a tool took them for numbers."""

from collections.abc import Mapping
from pathlib import Path

import duckdb

from chartaudit.chart.database import parquet
from chartaudit.chart.schemas import Table
from chartaudit.sources.typed_parquet import rewrite
from chartaudit.study.errors import BadInput

DICTIONARY_OF = {
    "diagnoses_icd": "d_icd_diagnoses",
    "diagnosis": "d_icd_diagnoses",
    "procedures_icd": "d_icd_procedures",
}
SHORTEST_CODE = 3
_REMEDY = "Export the table again, keeping icd_code as text."

Code = tuple[str, int]


def restore_zeros(
    database: duckdb.DuckDBPyConnection,
    table: Table,
    converted: Path,
    origin: Path,
    paths: Mapping[str, Path],
) -> None:
    """Put the zeros back in `converted`, or refuse it. `paths` has the converted dictionaries."""
    if "icd_code" not in table.column_names:
        return
    codes = _numeric_codes(database, converted)
    short = [code for code, _ in codes if len(code) < SHORTEST_CODE]
    if table.name not in DICTIONARY_OF:
        if short:
            raise BadInput(f"{origin}: codes such as {short[0]} have lost their leading zeros. {_REMEDY}")
        return
    has_zeros = any(code.startswith("0") for code, _ in codes)
    # The dictionary is not the emergency module's own, so there a code that it lacks proves less.
    if not codes or (has_zeros and not short and table.module == "ed"):
        return
    dictionary = DICTIONARY_OF[table.name]
    entries = _numeric_codes(database, paths[dictionary])
    known, padded = set(entries), dict[Code, list[str]]()
    for code, version in entries:
        if code.startswith("0"):
            padded.setdefault((code.lstrip("0") or "0", version), []).append(code)
    if not short and not any(code in padded and code not in known for code in codes):
        return
    restored = []
    for code, version in codes:
        listed = (code, version) in known
        meanings = [code] * listed + ([] if listed and has_zeros else padded.get((code, version), []))
        if len(meanings) > 1 or (not meanings and code in short):
            cause = f"may be {' or '.join(meanings)}" if meanings else f"matches nothing in {dictionary}"
            raise BadInput(
                f"{origin}, column icd_code: leading zeros were lost, and {code} {cause}. {_REMEDY}"
            )
        if meanings and not listed:
            restored.append(f"when icd_code = '{code}' and icd_version = {version} then '{meanings[0]}'")
    rewrite(
        database, table, converted, converted, {"icd_code": f"case {' '.join(restored)} else icd_code end"}
    )


def _numeric_codes(database: duckdb.DuckDBPyConnection, converted: Path) -> list[Code]:
    return database.execute(
        rf"""select distinct icd_code, icd_version from {parquet(converted)}
        where regexp_full_match(icd_code, '\d+') and icd_version is not null order by all"""
    ).fetchall()
