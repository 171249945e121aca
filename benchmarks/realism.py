"""The synthetic hospital's distributions beside the open demo's: `python -m benchmarks.realism DEMO`."""

import argparse
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from chartaudit.chart.database import connect
from chartaudit.scenarios.spec import load_specs
from chartaudit.scenarios.stories import story_file
from chartaudit.synthetic.measurements import VITAL_ITEMS
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.story import patients_of
from chartaudit.synthetic.terms import Item, Lab
from chartaudit.synthetic.vocabulary import labs

COLUMNS = {
    "labevents": ["hadm_id", "itemid", "charttime", "valuenum"],
    "chartevents": ["hadm_id", "itemid", "charttime", "valuenum"],
    "prescriptions": ["hadm_id", "drug"],
    "admissions": [], "emar": [], "emar_detail": [], "poe": [], "pharmacy": [], "inputevents": [],
    "outputevents": [], "diagnoses_icd": [], "omr": [],
}  # fmt: skip
MEASURES: tuple[Lab | Item, ...] = (
    labs.SODIUM, labs.POTASSIUM, labs.BICARBONATE, labs.ANION_GAP, labs.BUN, labs.CREATININE, labs.GLUCOSE,
    labs.CALCIUM, labs.MAGNESIUM, labs.WBC, labs.HEMOGLOBIN, labs.PLATELETS, labs.INR, labs.ALT,
    labs.BILIRUBIN, labs.ALBUMIN, labs.LACTATE, *VITAL_ITEMS.values(),
)  # fmt: skip
Tables = dict[str, pd.DataFrame]


def synthetic_tables(patients: Iterable[Patient]) -> tuple[Tables, pd.DataFrame]:
    """Also each chart's rows, and the drugs of its index admission."""
    rows: dict[str, list[list[object]]] = {name: [] for name in COLUMNS}
    sizes = []
    for p in patients:
        for name, columns in COLUMNS.items():
            rows[name] += [[row.get(c) for c in ("subject_id", *columns)] for row in p.record.tables[name]]
        drugs = {drug.name for drug, _ in p.index.prescribed}
        sizes.append((sum(map(len, p.record.tables.values())), len(drugs)))
    tables = {name: pd.DataFrame(rows[name], columns=["subject_id", *COLUMNS[name]]) for name in COLUMNS}
    return tables, pd.DataFrame(sizes, columns=["rows", "index drugs"])


def demo_tables(demo: Path) -> Tables:
    with connect() as database:
        return {
            name: database.execute(
                f"select {', '.join(['subject_id', *columns])} from read_csv(?, sample_size = -1)",
                [str(next(demo.rglob(f"{name}.csv*")))],
            ).df()
            for name, columns in COLUMNS.items()
        }


def figures(tables: Tables) -> dict[str, str]:
    patients = tables["admissions"]["subject_id"].unique()
    found = {}
    for name, table in tables.items():
        counts = table["subject_id"].value_counts().reindex(patients, fill_value=0)
        found[f"Rows of `{name}`"] = f"{counts.median():,.0f}"
    found["Drugs an admission"] = (
        f"{tables['prescriptions'].groupby('hadm_id')['drug'].nunique().median():.0f}"
    )
    results = pd.concat([tables["labevents"], tables["chartevents"]]).dropna().sort_values("charttime")
    for measure in MEASURES:
        rows = results[results["itemid"] == measure.itemid]
        low, median, high = rows["valuenum"].quantile([0.25, 0.5, 0.75])
        change = rows.groupby("hadm_id")["valuenum"].diff().abs().median()
        found[measure.label] = f"{median:.3g} ({low:.3g}–{high:.3g}), {change:.2g}"  # noqa: RUF001
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("demo", type=Path)
    parser.add_argument("--cases", type=int, default=8, help="patients from each scenario")
    arguments = parser.parse_args()
    files = [file for spec in load_specs().values() if (file := story_file(spec))]
    tables, sizes = synthetic_tables(p for file in files for _, p in patients_of(file, cases=arguments.cases))
    ours, real = figures(tables), figures(demo_tables(arguments.demo))
    print(f"{len(sizes)} patients. Medians: {sizes.median().to_dict()}\n")
    print("| Measure | Synthetic | Demo |\n|---|---|---|")
    print(*(f"| {name} | {ours[name]} | {real[name]} |" for name in ours), sep="\n")


if __name__ == "__main__":
    main()
