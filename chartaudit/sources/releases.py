"""Which release of MIMIC-IV a source is, as far as its tables can prove."""

from pathlib import Path

import duckdb

from chartaudit.chart.database import parquet
from chartaudit.study.errors import BadInput

LAB_LABELS = {
    50811: "Hemoglobin",
    50813: "Lactate",
    50820: "pH",
    50822: "Potassium, Whole Blood",
    50852: "% Hemoglobin A1c",
    50862: "Albumin",
    50882: "Bicarbonate",
    50885: "Bilirubin, Total",
    50912: "Creatinine",
    50931: "Glucose",
    50971: "Potassium",
    50983: "Sodium",
    51003: "Troponin T",
    51006: "Urea Nitrogen",
    51009: "Vancomycin",
    51222: "Hemoglobin",
    51237: "INR(PT)",
    51265: "Platelet Count",
    51301: "White Blood Cells",
    51678: "L",
    52033: "Specimen Type",
    52075: "Absolute Neutrophil Count",
    52172: "RDW-SD",
}
"""What these items are in v2.2 and v3.1."""
ICU_LABELS = {
    220045: "Heart Rate",
    220052: "Arterial Blood Pressure mean",
    221214: "CT scan",
    221906: "Norepinephrine",
    223761: "Temperature Fahrenheit",
    225168: "Packed Red Blood Cells",
    225792: "Invasive Ventilation",
    226559: "Foley",
}
V3_0_LAB_ROWS = 158_478_383
_V3_0 = "MIMIC-IV v3.0 changed lab itemids by mistake, so rules would read the wrong tests. Use v3.1 or v2.2."


def refuse_v3_0(database: duckdb.DuckDBPyConnection, table: str, converted: Path, origin: Path) -> None:
    if table == "labevents":
        if database.execute(f"select count(*) from {parquet(converted)}").fetchall() == [(V3_0_LAB_ROWS,)]:
            raise BadInput(f"{origin} has the {V3_0_LAB_ROWS:,} rows of v3.0. {_V3_0}")
    elif table == "d_labitems":
        items = database.execute(f"select itemid, trim(lower(label)) from {parquet(converted)}").fetchall()
        labels = dict(items)
        # A dictionary that was cut down to a cohort's tests may lack an item. A whole one may not.
        whole = len(labels) > 1500
        for itemid, label in LAB_LABELS.items():
            if (whole or itemid in labels) and labels.get(itemid) != label.lower():
                raise BadInput(f"In {origin}, itemid {itemid} is not {label}. {_V3_0}")
