"""An adapter as a dbt project: the models of one folder, from raw tables to the chart's."""

import csv
import re
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from graphlib import CycleError
from pathlib import Path, PurePath
from typing import Any

import orjson
import yaml

from chartaudit.sources.adapters.clock import clock_sql
from chartaudit.sources.adapters.starter import BLANK
from chartaudit.sources.adapters.unmapped import ADAPTED_TABLES
from chartaudit.study.errors import BadInput, quoting_no_record
from chartaudit.study.folder import Study
from chartaudit.study.settings import DataSettings
from chartaudit.study.text import read_text
from dbt_project.project import PROJECT, REF, Model, lineage

RAW = re.compile(r"""\bsource\(\s*['"]raw['"]\s*,\s*['"]([^'"\n]*)['"]""")
COMMENT = re.compile(r"\{#.*?#\}|^[ \t]*--[^\n]*", re.DOTALL | re.MULTILINE)
TESTS = ("unique", "not_null")
MAX_MEGABYTES = 20
OUTPUTS = (*ADAPTED_TABLES, "left_out")


@dataclass(frozen=True)
class Adapter:
    kind: str
    folder: Path
    models: Mapping[str, Model]
    """Each after those that it reads."""
    macros: Mapping[str, str]
    timezone: str | None

    @property
    def raw_tables(self) -> dict[str, Path]:
        """Each with a file that reads it."""
        texts = {model.written_in[0]: model.text for model in self.models.values()}
        texts |= {self.folder / name: text for name, text in self.macros.items()}
        return {name: path for path, text in texts.items() for name in RAW.findall(text)}

    def frame(self) -> dict[str, bytes]:
        """Relative paths start from cache/adapter/dbt/project."""
        seeds = {name: model for name, model in self.models.items() if model.path.suffix == ".csv"}
        project = {
            "name": "chartaudit",
            "profile": "chartaudit",
            "flags": {"send_anonymous_usage_stats": False},
            "models": {"+materialized": "table"},
            # Codes keep their leading zeros.
            "seeds": {
                "chartaudit": {name: {"+column_types": _as_text(seed)} for name, seed in seeds.items()}
            },
        }
        location = "read_parquet('../../raw/{name}/*.parquet', hive_partitioning = false)"
        tables = [{"name": name} for name in sorted(self.raw_tables)]
        source = {"name": "raw", "config": {"meta": {"external_location": location}}, "tables": tables}
        clock = clock_sql("(({{ text }})::varchar)", self.timezone)
        return {
            "dbt_project.yml": orjson.dumps(project),
            "profiles.yml": (PROJECT / "profiles.yml").read_bytes(),
            "models/raw.yaml": orjson.dumps({"sources": [source]}),
            "macros/hospital_clock.sql": f"{{% macro clock(text) -%}}{clock}{{%- endmacro %}}".encode(),
            **{name: text.encode() for name, text in self.macros.items()},
        }


@quoting_no_record()
def load_adapter(study: Study, data: DataSettings) -> Adapter:
    kind = data.kind or ""
    folder = study.sources if kind == "custom" else PROJECT / "adapters" / kind
    # The adapters that we ship end in the same models.
    folders = [folder] if kind == "custom" else [folder, folder.with_name("common")]
    paths = sorted(path for one in folders for path in one.glob("[!.~]*") if path.suffix in (".sql", ".csv"))
    described = _described(folder / "models.yml")
    models = {path.stem: _model(path, described) for path in paths if path.suffix == ".sql"}
    read = {name for model in models.values() for name in model.reads}
    # The mapping sheet lies here too, so a CSV file is a seed only if a model reads it.
    models |= {p.stem: _model(p, {}) for p in paths if p.stem in read and p.stem not in models}
    for name in (name for name, table in ADAPTED_TABLES.items() if table.required and name not in models):
        raise BadInput(
            f"{folder} has no {name}.sql, which every study needs. `chartaudit source new` starts one."
        )
    for name, model in models.items():
        if unknown := [other for other in model.reads if other not in models]:
            raise BadInput(
                f"{model.written_in[0]} refers to {unknown[0]}, but there is no {unknown[0]}.sql beside it. "
                "To read one of your files, write {{ source('raw', 'NAME') }}."
            )
        if name not in (*OUTPUTS, *read) and kind == "custom":
            close = get_close_matches(name.lower(), OUTPUTS, n=1)
            advice = f"Name it {close[0]}.sql, or remove it." if close else "Rename it, or remove it."
            raise BadInput(f"{model.written_in[0]} is no table of a chart, and no model reads it. {advice}")
    try:
        ordered = {model.name: model for model in lineage(models, models)}
    except CycleError as error:
        raise BadInput(
            f"The models in {folder} read each other in a circle: {', '.join(error.args[1])}."
        ) from None
    macros = {
        f"macros/{path.name}": read_text(path, MAX_MEGABYTES)
        for one in folders
        for path in sorted(one.glob("macros/[!.~]*.sql"))
    }
    return Adapter(kind, folder, ordered, macros, data.timezone)


def blanks_in(sql: str) -> list[int]:
    """The numbers of the lines that a draft left to be filled in."""
    return [number for number, line in enumerate(sql.splitlines(), 1) if BLANK in line.partition("--")[0]]


def _model(path: Path, described: Mapping[str, Any]) -> Model:
    text = read_text(path, MAX_MEGABYTES)
    if path.suffix == ".csv":
        return Model(PurePath("seeds", path.name), text, written_in=[path])
    if blanks := blanks_in(text):
        more = f" So must {len(blanks) - 1} more in this file." if blanks[1:] else ""
        raise BadInput(
            f"{path}:{blanks[0]}: {BLANK} must be replaced with a column or a file of yours.{more}"
        )
    # dbt would run the braces in a comment, and puts a query inside brackets, where no semicolon may be.
    text = re.sub(r";\s*$", "\n", COMMENT.sub("", text))
    properties = described.get(path.stem, {})
    return Model(PurePath("models", path.name), text, REF.findall(text), properties, written_in=[path])


def _described(path: Path) -> dict[str, Any]:
    if not path.exists():
        return {}
    try:
        entries = {one["name"]: one for one in yaml.safe_load(read_text(path, MAX_MEGABYTES))["models"]}
        columns = [column for entry in entries.values() for column in entry.get("columns", ())]
        if all(test in TESTS and c["name"] for c in columns for test in c.get("data_tests", ())):
            return entries
    except (yaml.YAMLError, KeyError, TypeError, AttributeError):
        pass
    raise BadInput(
        f"{path} must list `models`, each with a `name`, and perhaps a `description` and `columns`. "
        f"A column has a `name`, and `data_tests` from: {', '.join(TESTS)}."
    )


def _as_text(seed: Model) -> dict[str, str]:
    return dict.fromkeys(next(csv.reader(seed.text.splitlines()), []), "varchar")
