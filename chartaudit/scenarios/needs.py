"""What a scenario's rule reads of a source, found from its SQL and criteria, for ours and a user's alike."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from chartaudit.chart.codes import code_list
from chartaudit.chart.schemas import TABLES
from chartaudit.chart.vocabulary import CONCEPTS, ITEMS, WORDS, items_of
from chartaudit.scenarios.criteria import Criterion, read_criteria
from chartaudit.scenarios.folder import CANDIDATES, COHORT, read_file
from chartaudit.scenarios.spec import Spec
from chartaudit.sources.mapping.kinds import CODE_KINDS, WORD_KINDS
from chartaudit.study.errors import BadInput

SHOWN = {
    "dose_event": "administrations antibiotic_records emar_coverage stg_emar",
    "diagnosis": "stg_diagnoses_icd",
    "procedure_code": "stg_procedures_icd",
    "dialysis": "dialysis",
    "code_status": "code_statuses",
    "specimen": "cultures",
    "deaths": "died deathtime hospital_expire_flag",
    "death_dates": "dod",
    "admission_type": "admission_type",
    "admission_location": "admission_location",
    "discharge_location": "discharge_location",
    "sex": "gender",
    "service": "curr_service",
    "susceptibility": "interpretation has_panel",
    "order_action": "transaction_type",
    "input_category": "ordercategoryname",
    "route": "route",
    "care_unit": "careunit",
}
"""What the source must be shown to carry, each with the models and columns through which a rule reads it."""
READ = {
    "drug": "administrations antibiotic_records stg_emar stg_prescriptions stg_pharmacy stg_pyxis",
    "diagnosis": "stg_diagnosis",
    "procedure_code": "dialysis",
    "order": "order_subtype dialysis",
    "order_type": "order_type",
    "order_action": "dialysis code_statuses",
    "route": "antibiotic_records",
    "input_category": "route",
    "care_unit": "first_careunit last_careunit",
    "specimen": "spec_type_desc",
    "hemolysis_index": "hemolysed hemolysis_ref",
}
"""What a source may lack, and yet may not have under a name that the rule would miss."""
MODEL_PATTERNS = {
    "dialysis": ["dialysis"],
    "code_statuses": ["comfort|CMO", r"\bDNI\b", r"\bDNA?R\b"],
    "antibiotic_records": [*(row["pattern"] for row in code_list("antibiotics")), "^(PO|NG|PR|TP|IH)$|EYES"],
}
ASKED_WORDS = {"order": "order_subtype", "order_type": "order_type", "specimen": "specimen|spec_type_desc"}
"""A rule that looks for one of these words needs the source to have that very word."""
MEASURES = {"analyte": ("lab_results", "lab_items"), "vital": ("vital_signs", "vital_items")}
MODEL_TABLES = {
    "lab_results": "labevents",
    "admission_windows": "admissions",
    "cultures": "microbiologyevents",
}
"""The models that pass on a table's columns."""
RELIED_ON = {
    "age": "patients.anchor_age",
    "seq_num": "diagnoses_icd.seq_num",
    "dischtime": "admissions.dischtime",
    "last_updated": "microbiologyevents.storetime",
    "ab_name": "microbiologyevents.ab_name",
    "chiefcomplaint": "triage.chiefcomplaint",
    "linkorderid": "inputevents.linkorderid",
    "patientweight": "inputevents.patientweight",
}
"""Optional columns that shipped rules rely on, by the names under which they read them."""
ALLOWANCE = re.compile(r"--\s*allows for missing:(.*)")
COMMENT = re.compile(r"--[^\n]*|\{#.*?#\}|/\*.*?\*/", re.DOTALL)
CRITERION = re.compile(r"""\b(\w++)\(\s*criteria\s*,\s*['"](\w+)['"]([^)]*)""")
LITERAL = re.compile(r"'([^'\n]*)'")


@dataclass(frozen=True)
class Needs:
    shown: frozenset[str]
    """The concepts that the source must be shown to carry."""
    for_cohort: frozenset[str]
    """Those of them without which no case can be chosen."""
    read: frozenset[str]
    """Those, and the others whose left-over rows could change a verdict."""
    itemids: Mapping[str, Mapping[int, str]]
    """By need, the itemids that only this scenario names, with their labels. One of them must have rows."""
    columns: Mapping[str, Sequence[str]]
    """By need, the columns of which one must hold some value, as `table.column`."""
    patterns: Sequence[str]
    code_titles: str
    codes: Sequence[tuple[str, str]]
    """The ICD codes that it lists: each a version, as in icd10, and a pattern of their beginnings."""
    tables: frozenset[str]
    amounts: bool
    """Whether it reads how much of a drug was ordered or given."""


def needs_of(spec: Spec) -> Needs:
    texts, criteria = dict[Path, str](), list[Criterion]()
    # A folder that cannot be read is explained, and stopped, where its rule is built.
    with suppress(BadInput):
        files = (path for path in spec.folder.rglob("[!.]*") if path.suffix.lower() == ".sql")
        texts = {path.relative_to(spec.folder): read_file(path) for path in sorted(files)}
        criteria = read_criteria(spec.folder)
    ours, listed = spec.shipped or bool(spec.based_on), (*spec.tables, *spec.helpful_tables)
    return _needs(tuple(texts.items()), tuple(criteria), listed, shipped=spec.shipped, ours=ours)


@lru_cache(maxsize=256)
def _needs(
    files: tuple[tuple[Path, str], ...],
    criteria: tuple[Criterion, ...],
    listed: tuple[str, ...],
    *,
    shipped: bool,
    ours: bool,
) -> Needs:
    """Kept, since each step of a run asks again."""
    allowed_for = set(re.findall(r"\w+", " ".join(ALLOWANCE.findall("\n".join(text for _, text in files)))))
    texts = {path: COMMENT.sub("", text) for path, text in files}
    sql = "\n".join(texts.values())
    chooses = [Path(name).stem for name in (CANDIDATES, COHORT)]
    choosing = "\n".join(text for path, text in texts.items() if Path(path.parts[0]).stem.lower() in chooses)
    names = _names(sql)
    lists = _item_lists(sql, criteria, everything=True)
    itemids = {f"itemids:{name}": ids for name, ids in lists.items() if _is_its_own(ids, ours=ours)}
    columns = _columns(names, ours=ours)
    shown = {*_shown(sql, criteria, lists), *itemids, *columns}
    if not ours:
        shown |= {f"table:{name}" for name in TABLES if f"stg_{name}" in names}
        shown |= {"table:labevents"} if "lab_results" in names else set()
    if re.search(r"(?i)\b(to_)?(hours?|minutes?)\b", sql):
        tables = {"admissions", *(table for need in shown for table in tables_of(need))}
        shown |= {f"times_of_day:{table}" for table in tables}
    patterns = [row.value for row in criteria if row.kind == "pattern"]
    patterns += [pattern for model in MODEL_PATTERNS if model in names for pattern in MODEL_PATTERNS[model]]
    read = frozenset({*shown, *(need for need, by in READ.items() if names & set(by.split()))})
    tables = {*listed, *(table for need in read for table in tables_of(need)[:1])}
    tables |= {MODEL_TABLES.get(name) or name.removeprefix("stg_") for name in names if name not in TABLES}
    return Needs(
        shown=frozenset(need for need in shown if need.removeprefix("column:") not in allowed_for),
        for_cohort=frozenset(_shown(choosing, criteria, _item_lists(choosing, criteria, everything=False))),
        read=read,
        itemids=itemids,
        columns=columns,
        patterns=[*patterns, *(() if shipped else _written_patterns(sql))],
        code_titles=" ".join(row.meaning for row in criteria if row.kind.startswith("icd")),
        codes=[(row.kind, row.value) for row in criteria if row.kind.startswith("icd")],
        tables=frozenset(tables & TABLES.keys()),
        amounts=bool(names & {"dose_given", "dose_val_rx"}),
    )


def tables_of(need: str) -> list[str]:
    """Where a need's rows would be, with the usual place first."""
    kind, _, rest = need.partition(":")
    if kind in ("table", "times_of_day"):
        return [rest]
    tables = [*CODE_KINDS.get(kind, ())[:1], *(WORD_KINDS[kind].columns if kind in WORD_KINDS else ())]
    tables += [item.table for item in items_of(kind)]
    return list(dict.fromkeys(tables)) or {"deaths": ["admissions"], "death_dates": ["patients"]}.get(
        kind, []
    )


def finds(pattern: str, text: str) -> bool:
    """A pattern that Python cannot read is DuckDB's to explain."""
    with suppress(re.error):
        return bool(re.search(pattern, text, re.IGNORECASE))
    return False


def _names(sql: str) -> set[str]:
    """The models and columns. A criterion or a text can have the name of one."""
    models = re.findall(r"""\bref\(\s*['"](\w+)""", sql)
    columns = " ".join(call[3] for call in CRITERION.finditer(sql))
    words = set(re.findall(r"\w+", f"{LITERAL.sub('', sql)} {columns}".lower()))
    return {*models, *(words - set(MODEL_PATTERNS))}


def _columns(names: set[str], *, ours: bool) -> dict[str, list[str]]:
    """Our rules allow for most empty columns. Of a user's rule we cannot know that."""
    columns = defaultdict[str, list[str]](list)
    for name in sorted(names & RELIED_ON.keys()):
        columns[f"column:{name}"].append(RELIED_ON[name])
    tables = {MODEL_TABLES.get(name) or name.removeprefix("stg_") for name in names if name not in TABLES}
    with_own_need = {name for by in SHOWN.values() for name in by.split()}
    for table in () if ours else sorted(tables & TABLES.keys()):
        for name in sorted(names.intersection(TABLES[table].column_names) - with_own_need):
            columns[f"column:{name}"].append(f"{table}.{name}")
    return columns


def _shown(sql: str, criteria: Sequence[Criterion], lists: Mapping[str, Mapping[int, str]]) -> Iterator[str]:
    names = _names(sql)
    yield from (need for need, by in SHOWN.items() if names & set(by.split()))
    yield from (ITEMS[itemid].concept for ids in lists.values() for itemid in ids if itemid in ITEMS)
    for column, (model, listed) in MEASURES.items():
        if model in names:
            measures = {row[column] for row in code_list(listed)} & CONCEPTS.keys()
            yield from measures & _compared_with(column, CRITERION.sub("", sql))
    for kind, column in ASKED_WORDS.items():
        asked = {call[2] for call in CRITERION.finditer(sql) if re.search(column, call[3])}
        patterns = [row.value for row in criteria if row.name in asked]
        patterns += [f"^{re.escape(word)}$" for word in re.findall(rf"(?:{column})\s*=\s*'([^']+)'", sql)]
        for pattern in patterns:
            yield from [f"{kind}:{word}" for word in WORDS[kind] if finds(pattern, word)][:1]


def _compared_with(column: str, sql: str) -> set[str]:
    """If the column is passed on under another name, then any text could be compared with it."""
    comparisons = re.findall(rf"(?i)\b{column}\s*(?:=|!=|in)\s*(\([^)]*\)|'\w+')", sql)
    passed_on = len(comparisons) < len(re.findall(rf"(?i)\b{column}\b", sql))
    return set(LITERAL.findall(sql if passed_on else " ".join(comparisons)))


def _item_lists(sql: str, criteria: Sequence[Criterion], *, everything: bool) -> dict[str, dict[int, str]]:
    lists = defaultdict[str, dict[int, str]](dict)
    for row in criteria:
        if row.kind == "itemid" and (everything or f"'{row.name}'" in sql):
            lists[row.name][int(row.value)] = row.meaning
    for written in re.findall(r"(?i)(?<![a-z_])itemid\s*(?:=|in)\s*\(?\s*(\d[\d\s,]*)", sql):
        itemids = re.findall(r"\d+", written)
        lists[" ".join(itemids)] = dict.fromkeys(map(int, itemids), "")
    return lists


def _is_its_own(itemids: Mapping[int, str], *, ours: bool) -> bool:
    """A user's list may miss the very item that the source's rows were mapped to."""
    known = [ITEMS[itemid] for itemid in itemids if itemid in ITEMS]
    return not known or not (ours or all(CONCEPTS[item.concept].rare for item in known))


def _written_patterns(sql: str) -> Iterator[str]:
    """A user's rule may hold its words itself, as in `drug ilike '%furosemide%'`."""
    for text in LITERAL.findall(sql):
        if re.search(r"[A-Za-z]{2}", text):
            yield from (".*".join(map(re.escape, text.split("%"))), text)
