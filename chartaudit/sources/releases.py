"""Which release of MIMIC-IV a source is, as far as its tables can prove."""

from pathlib import Path

import duckdb

from chartaudit.chart.codes import KNOWN_LABELS
from chartaudit.chart.database import parquet
from chartaudit.chart.vocabulary import is_mimic_itemid
from chartaudit.study.errors import BadInput

V3_0_LAB_ROWS = 158_478_383
_V3_0 = "MIMIC-IV v3.0 changed lab itemids by mistake, so rules would read the wrong tests. Use v3.1 or v2.2."


def refuse_v3_0(database: duckdb.DuckDBPyConnection, table: str, converted: Path, origin: Path) -> None:
    if table == "labevents":
        if database.execute(f"select count(*) from {parquet(converted)}").fetchall() == [(V3_0_LAB_ROWS,)]:
            raise BadInput(f"{origin} has the {V3_0_LAB_ROWS:,} rows of v3.0. {_V3_0}")
    elif table == "d_labitems":
        items = database.execute(f"select itemid, trim(lower(label)) from {parquet(converted)}").fetchall()
        labels = dict(items)
        # A hospital's own ids are no release of MIMIC-IV, and are mapped.
        if not all(is_mimic_itemid(itemid, table) for itemid in labels if itemid is not None):
            return
        # A dictionary that was cut down to a cohort's tests may lack an item. A whole one may not.
        whole = len(labels) > 1500
        for itemid, label in KNOWN_LABELS[table].items():
            if (whole or itemid in labels) and labels.get(itemid) != label.lower():
                raise BadInput(f"In {origin}, itemid {itemid} is not {label}. {_V3_0}")
