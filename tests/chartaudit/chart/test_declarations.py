"""What is declared once holds together, and means the same to tools and rules."""

import random
from datetime import datetime, timedelta

import pyarrow as pa
import pytest

from chartaudit.chart.admission_span import ARRIVAL_SQL, DEPARTURE_SQL, LATEST, admission_span
from chartaudit.chart.chart import Chart, chart_columns
from chartaudit.chart.codes import KNOWN_LABELS, code_list
from chartaudit.chart.database import connect
from chartaudit.chart.schemas import TABLES


@pytest.mark.parametrize("name", TABLES)
def test_a_table_names_only_columns_that_exist(name):
    table = TABLES[name]
    own = [table.key, table.time, table.end, table.day, table.parent_key, *table.lookup, *table.words]
    named = {*own, *table.names, *table.results, *table.clerical, *table.groups} - {"", *table.inherits}
    assert named <= {column.name for column in chart_columns(name)}
    if table.parent:
        assert {table.parent_key, *table.inherits} <= set(TABLES[table.parent].column_names)
    assert bool(table.title) == table.holds_patients


def test_the_code_lists_agree_on_labels():
    for name, dictionary in (("lab_items", "d_labitems"), ("vital_items", "d_items")):
        labels = {int(item["itemid"]): item["label"] for item in code_list(name)}
        assert len(labels) == len(code_list(name))
        shared = labels.keys() & KNOWN_LABELS[dictionary].keys()
        assert {itemid: labels[itemid] for itemid in shared}.items() <= KNOWN_LABELS[dictionary].items()
        assert shared


def span_of(admission, emergency, icu):
    rows = {"admissions": admission, "edstays": {"intime": emergency}, "icustays": {"intime": icu}}
    tables = {
        table: [{"hadm_id": 1} | {name: time and str(time) for name, time in row.items()}]
        for table, row in rows.items()
    }
    return admission_span(Chart(1, tables), tables["admissions"][0])


def test_tools_and_rules_give_an_orderly_admission_one_span():
    dice, stays = random.Random(0), []

    def hours(*choices):
        return None if (n := dice.choice(choices)) is None else datetime(2150, 3, 10) + timedelta(hours=n)

    for _ in range(200):
        admission = {"admittime": hours(0), "dischtime": hours(1, 48), "edregtime": hours(None, -3)}
        admission |= {"edouttime": hours(None, 2), "deathtime": hours(None, 1, 60, 72, 73)}
        stays.append(
            {"admissions": admission, "edstays": hours(None, -5, -1), "icustays": hours(None, -6, 1)}
        )
    nested = [stay | {t: {"intime": stay[t]} for t in ("edstays", "icustays")} for stay in stays]
    with connect() as database:
        rows = database.from_arrow(pa.Table.from_pylist(nested))
        by_rules = rows.select(f"{ARRIVAL_SQL}::varchar, {DEPARTURE_SQL}::varchar").fetchall()
    assert [span_of(*stay.values()) for stay in stays] == by_rules


def test_for_tools_a_span_covers_times_that_are_out_of_order_or_missing():
    first, second = datetime(2150, 3, 9), datetime(2150, 3, 10)
    admission = dict.fromkeys(("edregtime", "edouttime", "deathtime", "dischtime")) | {"admittime": second}
    assert span_of(admission, None, None) == (str(second), LATEST)
    assert span_of(admission | {"dischtime": first}, None, None) == (str(first), str(second))
