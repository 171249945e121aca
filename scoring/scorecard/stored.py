"""A study's tables of figures, computed again only when what they come from has changed."""

from pathlib import Path

import orjson

from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.scenarios.listings import read_listing
from chartaudit.scenarios.policies import load_corpus
from chartaudit.study.files import digest, digest_files, read_stamped, write_stamped
from chartaudit.study.folder import Study
from chartaudit.study.systems import SystemSettings
from chartaudit.study.views import Narrowed, results_cache
from scoring.adjudication.references import references_of
from scoring.scorecard.rows import Context
from scoring.tables import read_table, table_digest, write_table

INPUTS = ("attempts", "rubric")


def write_scorecard(study: Study, context: Context) -> None:
    here = Path(__file__).parent
    code = digest_files([*here.glob("*.py"), *here.parent.glob("*.py")])
    stamp = digest([code, context.model_dump(), [table_digest(study, name) for name in INPUTS]])
    path = results_cache(study) / "scorecard.json"
    written = orjson.loads(read_stamped(path, stamp) or b"{}")
    if written and all(table_digest(study, name) == found for name, found in written.items()):
        return
    # Imported here, so that an unchanged run does not load scipy.
    from scoring.scorecard.build import score

    tables = score(read_table(study, "attempts"), read_table(study, "rubric"), context)
    for name, table in tables.items():
        write_table(study, name, table)
    write_stamped(path, stamp, orjson.dumps({name: table_digest(study, name) for name in tables}))


def context_of(evaluation: Evaluation) -> Context:
    study, settings = evaluation.study, evaluation.settings
    return Context(
        systems={name: (_harness(system), system.model) for name, system in settings.systems.items()},
        patients={case.case_id: case.subject_id for case in evaluation.cases},
        provisional=tuple(case for case, found in references_of(evaluation).items() if found.provisional),
        judged=bool(settings.all_judges),
        corpus=load_corpus(study).digest,
        synthetic=evaluation.source.kind == "synthetic",
        stratified=settings.cases.sampling == "stratified",
        listed=tuple(s.id for s in evaluation.specs if read_listing(study, s, settings.cases) is not None),
        target_error=settings.delegation.target_error,
        narrowed=isinstance(study, Narrowed),
    )


def _harness(system: SystemSettings) -> str:
    return system.preset or ("command" if system.command else "tool-loop")
