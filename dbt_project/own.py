"""Building a study's own scenario, in a dbt project of its own, so that its mistakes stop no other."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path

import jinja2

from chartaudit.scenarios.custom.folders import COHORT, Mistakes, find_file, read_own_text, record_mistakes
from chartaudit.scenarios.custom.rulings import cohort_file, write_own_rulings
from chartaudit.scenarios.custom.vetting import vet
from chartaudit.scenarios.listings import read_listing, split_by_source
from chartaudit.scenarios.rulings import stamp_file
from chartaudit.scenarios.spec import Spec, spec_digest, unknown
from chartaudit.sources.source import Source
from chartaudit.study.errors import BadInput
from chartaudit.study.files import digest, read_stamped, write_atomically, write_stamped
from chartaudit.study.folder import Study
from chartaudit.study.settings import CaseSettings
from dbt_project.project import DbtFailed, building, copy_project, files_digest, shared_files, shared_models

REF = re.compile(r"""\bref\(\s*['"]([^'"\n]*)['"]\s*\)""")
CAUSE = re.compile(r"(?:Parser|Binder|Catalog|Conversion|Invalid Input) Error: (.*)")
QUOTED_LINE = re.compile(r"LINE \d+: (.*)")
CANDIDATES = re.compile(r"(?:Candidate bindings|Did you mean).*")


def build_own(study: Study, source: Source, spec: Spec, settings: CaseSettings) -> str | None:
    """Bring the scenario's rulings up to date. Returns its mistakes, and records them for the run."""
    mistakes = None
    try:
        sql = find_file(study, spec.id, COHORT)
        made_from = _build_cohort(study, source, spec, sql) if sql else source.fingerprint
        listed, _ = split_by_source(study, read_listing(study, spec, settings) or [])
        write_own_rulings(study, spec, sql, listed)
        stamp = digest([made_from, spec_digest(spec), [case.parameters for case in listed]])
        write_atomically(stamp_file(study, spec), stamp.encode())
        vet(study, source, spec, settings)
    except BadInput as error:
        mistakes = str(error)
    record_mistakes(study, spec.id, mistakes)
    return mistakes


def models_read(study: Study, scenario: str) -> set[str]:
    """The shared models that the cohort reads, as far as a file with mistakes shows them."""
    try:
        sql = find_file(study, scenario, COHORT)
        return set(REF.findall(read_own_text(sql))) & set(shared_models()) if sql else set()
    except BadInput:
        return set()


def _build_cohort(study: Study, source: Source, spec: Spec, path: Path) -> str:
    sql, model = read_own_text(path).rstrip().rstrip(";"), f"{spec.slug}__own"
    if mistakes := [f"{path}:{line}: {message}" for line, message in _template_mistakes(sql)]:
        raise Mistakes(mistakes)
    files = shared_files() | {f"models/scenarios/{model}.sql": sql.encode()}
    stamp, rows = digest([source.fingerprint, files_digest(files)]), cohort_file(study, spec)
    if read_stamped(rows.with_suffix(".stamp"), stamp) is None or not rows.exists():
        with building(study, source, [], [spec]) as build:
            rows.with_suffix(".stamp").unlink(missing_ok=True)
            try:
                build.run(copy_project(study, model, files), [model])
            except DbtFailed as error:
                raise Mistakes([_explain(path, sql, error.output)]) from None
            write_stamped(rows.with_suffix(".stamp"), stamp, b"")
    return stamp


def _template_mistakes(sql: str) -> Iterator[tuple[int, str]]:
    """What can be found without the seconds that dbt takes."""
    try:
        tree = jinja2.Environment(extensions=["jinja2.ext.do"]).parse(sql)
    except jinja2.TemplateSyntaxError as error:
        yield error.lineno, f"Between the braces: {error.message}"
        return
    if not sql:
        yield 1, "It is empty."
    for call in tree.find_all(jinja2.nodes.Call):
        if getattr(call.node, "name", None) == "ref" and call.args:
            name = getattr(call.args[0], "value", None)
            if isinstance(name, str) and (message := unknown("model", name, shared_models())):
                yield call.lineno, message


def _explain(path: Path, sql: str, output: str) -> str:
    """dbt numbers the lines of what it compiled, so the user's line is found by its text."""
    lines = [line.strip() for line in sql.splitlines()]
    cause, quoted, hint = CAUSE.search(output), QUOTED_LINE.search(output), CANDIDATES.search(output)
    message = f"{cause[1]} {hint[0] if hint else ''}" if cause else output[output.find("Error") :]
    fragment = quoted[1].strip(". ") if quoted else ""
    names = re.findall(r"""["'](\w+)["']|name (\w+)""", message)
    clues = [fragment, *get_close_matches(fragment, lines, n=1), *map("".join, names[:1])]
    found = (n for clue in filter(None, clues) for n, line in enumerate(lines, 1) if clue in line)
    place = f"{path}:{number}" if (number := next(found, None)) else str(path)
    return f"{place}: {' '.join(message.split())}"
