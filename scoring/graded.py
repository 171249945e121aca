"""The tables of attempts and their grades. Each system's part is made again only when it has changed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import orjson
import pandas as pd
from filelock import FileLock

from agents.models.prices import prices_of
from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.scenarios.spec import spec_digest
from chartaudit.study.cache import code_version
from chartaudit.study.cases import Reference
from chartaudit.study.files import digest, is_written, read_stamped, replacing, write_stamped
from chartaudit.study.views import results_cache
from scoring import tables
from scoring.cores import across_cores
from scoring.grades import all_audits, grades_of
from scoring.judge.questions import Questions
from scoring.judge.records import Judgments
from scoring.trace_checks import Audits


@dataclass(frozen=True)
class _Part:
    """One system's rows."""

    evaluation: Evaluation
    audits: Sequence[Audits]
    folder: Path
    stamp: str

    def path(self, name: str) -> Path:
        return self.folder / f"{self.stamp}.{name}.parquet"

    def write(self) -> None:
        grades = [grade for audits in self.audits for grade in grades_of(self.evaluation, audits)]
        begun = any(grade.stop_reason != "pending" for grade in grades)
        for path in self.folder.glob("*.parquet"):
            path.unlink()
        judges = list(self.evaluation.settings.all_judges)
        for name, table in tables.system_tables(grades if begun else [], judges).items():
            with replacing(self.path(name)) as scratch:
                table.to_parquet(scratch, index=False)


def write_grades(evaluation: Evaluation, references: Mapping[str, Reference]) -> None:
    """Of every system that has begun, on every case of the evaluation."""
    study, names = evaluation.study, evaluation.settings.system_names
    several, path = all_audits(evaluation, names), results_cache(study) / "graded.json"
    # Otherwise two runs could leave one's stamp on the other's tables.
    with FileLock(study.cache / "graded.lock"):
        parts = _parts(evaluation, several)
        verdicts = {case_id: reference.verdict for case_id, reference in references.items()}
        stamp = digest([[part.stamp for part in parts], verdicts])
        written = orjson.loads(read_stamped(path, stamp) or b"{}")
        if written and all(tables.table_digest(study, name) == found for name, found in written.items()):
            return
        stale = [part for part in parts if not all(is_written(part.path(name)) for name in tables.BY_SYSTEM)]
        size = sum(len(audits.plan.attempts) for part in stale for audits in part.audits)
        list(across_cores([part.write for part in stale], size))
        joined = {
            name: pd.concat([pd.read_parquet(part.path(name)) for part in parts], ignore_index=True)
            for name in tables.BY_SYSTEM
        }
        made = tables.grade_tables(joined, verdicts)
        for name, table in made.items():
            tables.write_table(study, name, table)
        write_stamped(path, stamp, orjson.dumps({name: tables.table_digest(study, name) for name in made}))


def _parts(evaluation: Evaluation, several: Sequence[Audits]) -> list[_Part]:
    study, settings = evaluation.study, evaluation.settings
    examples = {audits.scenario: audits.plan.attempts[0] for audits in several if audits.plan.attempts}
    shared = [
        code_version(__name__),
        digest([[spec_digest(one.setup.spec), Questions(one).background] for one in examples.values()]),
        [[name, judge.identity, str(prices_of(judge))] for name, judge in settings.all_judges.items()],
    ]
    judges = [Judgments(study, judge) for judge in settings.all_judges.values()]
    parts = []
    for system in settings.system_names:
        own = [audits for audits in several if audits.plan.system == system]
        contents = [content for audits in own for content in audits.contents()] if judges else []
        made_from = [
            [shared, system, [audits.stamp for audits in own]],
            [list(map(judge.names, contents)) for judge in judges],
            str(prices_of(settings.systems[system])) if system in settings.systems else None,
        ]
        # A new evaluation is quick to send to another process, since it has read nothing.
        folder = results_cache(study) / "graded" / system
        parts.append(_Part(Evaluation(study, settings), own, folder, digest(made_from)[:24]))
    return parts
