"""The clinical code lists. Tools and graders read them here, and rules as the dbt seeds of SEEDS.

antibiotics      The patterns that name each antibiotic.
flowsheet_labs   The laboratory items that an item of the ICU flowsheet copies. They are paired by name, and
                 by agreeing in time and value wherever the open demo has them. A bedside test copies nothing.
known_labels     What some items are in MIMIC-IV v2.2 and v3.1, by which a source's dictionaries are checked.
lab_items        The itemids of each analyte.
vital_bounds     The readings of each vital sign that are possible.
vital_items      The itemids of each vital sign. get_vitals_timeline serves all of them, by `metric`.
                 The rules read those that are `in_rules`.
"""

import csv
from pathlib import Path

CODE_LISTS = Path(__file__).parent
SEEDS = ("antibiotics", "lab_items", "vital_bounds", "vital_items")


def code_list(name: str) -> list[dict[str, str]]:
    return list(csv.DictReader((CODE_LISTS / f"{name}.csv").read_text(encoding="utf-8").splitlines()))


VITAL_METRICS = {int(item["itemid"]): item["metric"] for item in code_list("vital_items")}
FLOWSHEET_LABS = {
    int(item["itemid"]): set(map(int, item["lab_itemids"].split())) for item in code_list("flowsheet_labs")
}
KNOWN_LABELS: dict[str, dict[int, str]] = {}
"""By dictionary, and then by itemid."""
for _item in code_list("known_labels"):
    KNOWN_LABELS.setdefault(_item["dictionary"], {})[int(_item["itemid"])] = _item["label"]
