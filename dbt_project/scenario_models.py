"""A scenario's folder as dbt models, and dbt's errors as lines of its files."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from graphlib import CycleError
from pathlib import Path, PurePath
from typing import Any

import jinja2
import yaml

from chartaudit.scenarios.criteria import read_criteria
from chartaudit.scenarios.folder import BOUNDARIES, COHORT, RULE, Mistakes, find_file, read_file
from chartaudit.scenarios.rulings import Parameters
from chartaudit.scenarios.spec import Spec, unknown
from chartaudit.scenarios.yaml_file import explaining_yaml
from dbt_project.project import REF, Model, lineage, macro_reads, shared_models

GIVEN = "stg_given_cases"
JINJA = re.compile(r"\{#.*?#\}|(\{\{.*?\}\}|\{%.*?%\})", re.DOTALL)
NAME = r"[a-z][a-z0-9]*(?:_[a-z0-9]+)*"
STEP = re.compile(rf"(\d+)_({NAME})\.sql")
INLINED = "-- not materialized"
"""In a step, it has DuckDB work the step out for each reader, instead of holding its rows."""
CAUSE = re.compile(r"(?:Parser|Binder|Catalog|Conversion|Invalid Input) Error: (.*)")
QUOTED_LINE = re.compile(r"LINE \d+: (.*)")
HINT = re.compile(r"(?:Candidate bindings|Did you mean).*")


def model_name(spec: Spec, name: str = "rule") -> str:
    return f"{spec.slug}__{name}"


def scenario_models(spec: Spec, given: Sequence[Parameters] = ()) -> dict[str, Model]:
    """The rule, and whatever it reads of the folder. The folder's SQL calls those by their files' names."""
    files, models, heading = _sql_files(spec.folder), {}, f"{{% set scenario = '{spec.id}' %}}"
    if seed := _seed(spec):
        models["criteria"] = seed
        heading += "{% set criteria = ref('criteria') %}"
    waiting, in_folder = ["rule"], {name: model_name(spec, name) for name in (*files, *models, "cases")}
    while waiting:
        if (name := waiting.pop()) in models:
            continue
        others = {short: full for short, full in in_folder.items() if short != name}
        if name in files:
            sql, written_in = _read_sql(files[name], heading, [*sorted(others), *shared_models()])
        else:
            sql, written_in = _generated(spec, name, files), []
        reads = _reads(sql)
        waiting += [read for read in reads if read in others]
        models[name] = Model(
            PurePath("models", "scenarios", f"{model_name(spec, name)}.sql"),
            _renamed(sql, others),
            [others.get(read, read) for read in reads],
            scenario=spec.id,
            given=given if GIVEN in reads else (),
            written_in=written_in,
        )
    named = {model.name: model for model in models.values()}
    try:
        lineage(shared_models() | named, named)
    except CycleError as error:
        raise Mistakes([f"{spec.folder}: These read each other: {', '.join(error.args[1][1:])}."]) from None
    return named


def _sql_files(folder: Path) -> dict[str, Path]:
    files = {path.stem.lower(): path for path in folder.glob("*") if path.suffix.lower() == ".sql"}
    files = {name: path for name, path in files.items() if re.fullmatch(NAME, name) and name != "cases"}
    return files | ({"rule": rule} if (rule := find_file(folder, RULE, COHORT)) else {})


def _seed(spec: Spec) -> Model | None:
    """Without the words, so that an edit of those rebuilds nothing."""
    rows, text = [(row.name, row.kind, row.value) for row in read_criteria(spec.folder)], io.StringIO()
    csv.writer(text).writerows([("name", "kind", "value"), *rows])
    path = PurePath("seeds", "scenarios", f"{model_name(spec, 'criteria')}.csv")
    return Model(path, text.getvalue(), scenario=spec.id) if rows else None


def _generated(spec: Spec, name: str, files: Mapping[str, Path]) -> str:
    if name == "rule":
        return "select * from {{ ref('cases') }}"
    # `cases` are those that a rule is asked: any that the study was given, and the scenario's candidates.
    rows = [f"{{{{ ref('{GIVEN}') }}}} where scenario = '{spec.id}'"]
    rows += ["{{ ref('candidates') }} where {{ in_batch() }}"] if "candidates" in files else []
    select = f"select distinct {', '.join(spec.parameters)} from "
    return "{{ config(materialized='view') }}" + " union ".join(select + source for source in rows)


def _read_sql(path: Path, heading: str, known: Sequence[str]) -> tuple[str, list[Path]]:
    """The steps of NAME.sql are NAME/1_first.sql and so on. They become its CTEs, and cost dbt nothing."""
    steps = list(path.with_suffix("").glob("[!.]*.sql"))
    texts = {file: read_file(file).rstrip("; \t\n") for file in (*steps, path)}
    if mistakes := [mistake for file, text in texts.items() for mistake in _mistakes(file, text, known)]:
        raise Mistakes(mistakes)
    ctes = ",\n".join(cte for _, cte in sorted(_numbered_cte(step, texts[step]) for step in steps))
    sql = f"with {ctes}\nfrom (\n{texts[path]}\n)" if steps else texts[path]
    # A cohort may rank or compare patients.
    whole = "{{ config(meta={'whole': true}) }}" if path.name.lower() == COHORT else ""
    return f"{heading}{whole}\n{sql}", list(texts)


def _numbered_cte(step: Path, sql: str) -> tuple[int, str]:
    if not (named := STEP.fullmatch(step.name)):
        raise Mistakes([f"{step}: Give a step a number and a name, as in 2_first_scan.sql."])
    return int(named[1]), f"{named[2]} as {'not materialized ' if INLINED in sql else ''}(\n{sql}\n)"


def _mistakes(path: Path, sql: str, known: Sequence[str]) -> Iterator[str]:
    """What can be found without the seconds that dbt takes."""
    if not sql:
        yield f"{path}:1: It is empty."
    for block in JINJA.finditer(sql):
        line = sql.count("\n", 0, block.start()) + 1
        messages = (unknown("model", name, known) for name in REF.findall(block[1] or ""))
        yield from (f"{path}:{line}: {message}" for message in messages if message)


def _reads(sql: str) -> list[str]:
    jinja = " ".join(JINJA.findall(sql))
    names = REF.findall(jinja)
    # A name that is worked out could be any.
    computed = len(re.findall(r"\bref\(", jinja)) > len(names)
    by_macros = (read for word in re.findall(r"\w+", jinja) for read in macro_reads().get(word, ()))
    return sorted({*names, *by_macros, *(shared_models() if computed else ())})


def _renamed(sql: str, names: Mapping[str, str]) -> str:
    return REF.sub(lambda ref: f"ref('{names.get(ref[1], ref[1])}')", sql)


def with_boundaries(spec: Spec, models: Mapping[str, Model]) -> dict[str, Model]:
    """The models with their boundary tests. Whatever input a test leaves out is empty."""
    if not (path := find_file(spec.folder, BOUNDARIES)):
        return dict(models)
    tests: dict[str, list[dict[str, Any]]] = {name: [] for name in models}
    try:
        with explaining_yaml(path, text := read_file(path)):
            written = yaml.load(text, yaml.CSafeLoader)["unit_tests"]
        for test in written:
            model = models[model_name(spec, test.get("model", "rule"))]
            inputs = {read.removeprefix(model_name(spec, "")): read for read in model.reads}
            given: dict[str, Any] = {read: {"rows": []} for read in model.reads}
            given |= {inputs[REF.sub(r"\1", one["input"])]: one for one in test.get("given", ())}
            rows = [{**one, "input": f"ref('{read}')"} for read, one in given.items()]
            tests[model.name].append({**test, "model": model.name, "given": rows})
    except KeyError as error:
        raise Mistakes(
            [f"{path}: {error} is not there, or is not read by the model that is tested."]
        ) from None
    except (TypeError, AttributeError):
        raise Mistakes(
            [f"{path}: Give `unit_tests`, a list of tests with `name`, `given` and `expect`."]
        ) from None
    return {name: replace(model, boundaries=tests[name]) for name, model in models.items()}


def explain(spec: Spec, model: Model, test: str | None, output: str) -> str:
    if test and not CAUSE.search(output):
        return f"{spec.folder / BOUNDARIES}: The test {test} fails.\n" + "\n".join(
            output.strip().splitlines()
        )
    during = f" (in the boundary test {test})" if test else ""
    return locate_mistake(model.written_in, spec.folder, output) + during


def locate_mistake(files: Sequence[Path], folder: Path, output: str) -> str:
    """dbt numbers the lines of what it compiled, so the user's line is found by its text."""
    texts = {path: read_file(path) for path in files}
    if broken := "\n".join(_brace_mistakes(texts)):
        return broken
    cause, quoted, hint = CAUSE.search(output), QUOTED_LINE.search(output), HINT.search(output)
    message = f"{cause[1]} {hint[0] if hint else ''}" if cause else output.split("Error", 1)[-1]
    lines = {
        f"{path}:{n}": line.strip() for path in texts for n, line in enumerate(texts[path].splitlines(), 1)
    }
    fragment = quoted[1].strip(". ") if quoted else ""
    names = re.findall(r"""["'](\w+)["']|name (\w+)|named '(\w+)|has no (\w+)""", message)
    quotes = filter(None, [fragment, *get_close_matches(fragment, lines.values(), n=1)])
    clues = [*map(re.escape, quotes), *(rf"\b{''.join(name)}\b" for name in names[:1])]
    found = (place for clue in clues for place, line in lines.items() if re.search(clue, line))
    return f"{next(found, [folder, *texts][-1])}: {' '.join(message.split())}"


def _brace_mistakes(texts: Mapping[Path, str]) -> Iterator[str]:
    for path, text in texts.items():
        try:
            jinja2.Environment(extensions=["jinja2.ext.do"]).parse(text)
        except jinja2.TemplateSyntaxError as error:
            yield f"{path}:{error.lineno}: Between the braces: {error.message}"
