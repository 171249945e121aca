"""One case's chart as a page for a clinician: every row, by kind of record and then by test or drug."""

import html
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import jinja2

from chartaudit.chart.chart import CHART_TABLES, Chart, Row
from chartaudit.chart.own_ids import STAND_IN, own_ids
from chartaudit.chart.schemas import ENCOUNTER_TABLES, NOTE_TABLES, TABLES
from chartaudit.scenarios.policies import Policy
from chartaudit.scenarios.prompts import VERDICT_MEANINGS, verdict_rules, without_roles
from chartaudit.scenarios.spec import Spec
from chartaudit.sources.source import SourceKind
from chartaudit.study.cases import Case

SECTIONS = sorted(CHART_TABLES, key=lambda table: TABLES[table].place)
UNSHOWN_IDS = ("ref", "subject_id", "itemid", "labevent_id", "microevent_id", "provider_id", "caregiver_id")
ORIGINS: dict[SourceKind, str] = {
    "synthetic": "An invented patient of the synthetic hospital.",
    "open-demo": "A real, de-identified patient of the open MIMIC-IV demo.",
    "restricted": "Restricted patient data. Share it only with those whom its data use agreement covers.",
}


@dataclass(frozen=True)
class Group:
    title: str
    columns: list[str]
    rows: Sequence[Row]


@dataclass(frozen=True)
class Section:
    table: str
    title: str
    size: int
    groups: list[Group]


def write_page(
    path: Path,
    case: Case,
    spec: Spec,
    chart: Chart,
    policies: Sequence[Policy],
    source: SourceKind,
    cache: Path,
) -> None:
    # The template gets these parts, and not the case, which holds its verdicts.
    parts = _template().generate(
        case_id=case.case_id,
        admission=case.hadm_id,
        title=spec.title,
        origin=ORIGINS[source],
        question=without_roles(case.question),
        rules=verdict_rules(spec, case),
        meanings=VERDICT_MEANINGS,
        policies=policies,
        sections=list(_sections(chart)),
        notes=NOTE_TABLES,
        empty=[TABLES[table].title for table in SECTIONS if chart.tables.get(table) == []],
        unknown=[TABLES[table].title for table in chart.expected() if table not in chart.tables],
    )
    ids = (row[TABLES[table].key] for table in (*ENCOUNTER_TABLES, *NOTE_TABLES) for row in chart.rows(table))
    own = own_ids(cache, [case.subject_id, *ids])
    with path.open("w", encoding="utf-8") as page:
        page.writelines(STAND_IN.sub(lambda found: html.escape(own(found[0])), part) for part in parts)


def _sections(chart: Chart) -> Iterator[Section]:
    for table in SECTIONS:
        by = TABLES[table].groups
        if not (rows := _with_parents(chart, table)):
            continue
        groups = defaultdict(list)
        for row in rows:
            groups[" · ".join(str(row[name]) for name in by if row[name]) or "Unnamed" * bool(by)].append(row)
        ordered = sorted(groups, key=str.casefold)
        found = [Group(name, _columns(table, groups[name], by), groups[name]) for name in ordered]
        yield Section(table, TABLES[table].title, len(rows), found)


def _with_parents(chart: Chart, table: str) -> Sequence[Row]:
    if not (names := TABLES[table].inherits):
        return chart.rows(table)
    parent, key = TABLES[table].parent, TABLES[table].parent_key
    parents = {row[key]: row for row in chart.rows(parent)}
    rows = [{name: parents.get(row[key], {}).get(name) for name in names} | row for row in chart.rows(table)]
    return sorted(rows, key=lambda row: (row[names[0]] or "", row[key]))


def _columns(table: str, rows: Sequence[Row], grouped_by: Sequence[str]) -> list[str]:
    """Those that say something here: the time first, and ids last."""
    names = [name for name in rows[0] if name not in grouped_by and not name.endswith(UNSHOWN_IDS)]
    filled = [name for name in names if any(row[name] is not None for row in rows)]
    # Questions name an admission or a stay by its id.
    first = (TABLES[table].time, TABLES[table].key if TABLES[table].encounter else None)
    return sorted(filled, key=lambda name: (name not in first, name.endswith(("_id", "_seq", "storetime"))))


@cache
def _template() -> jinja2.Template:
    pages = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: "" if value is None else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return pages.get_template("chart.html")
