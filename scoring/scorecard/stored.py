"""A study's tables of figures, computed again only when what they come from has changed."""

import pandas as pd

from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.scenarios.policies import load_corpus
from chartaudit.study.cache import cached
from chartaudit.study.folder import Study
from chartaudit.study.siblings import siblings_of
from chartaudit.study.systems import SystemSettings
from chartaudit.study.views import Narrowed, results_cache
from scoring.adjudication.references import references_of
from scoring.scorecard.rows import Context
from scoring.tables import keep_tables, read_table, table_digest


def write_scorecard(study: Study, context: Context) -> None:
    def make() -> dict[str, pd.DataFrame]:
        # Imported here, so that an unchanged run loads neither scipy nor statsmodels.
        from scoring.scorecard.build import score
        from scoring.scorecard.figures import RUBRIC_COLUMNS

        rubric = read_table(study.tables, "rubric", RUBRIC_COLUMNS)
        return score(read_table(study.tables, "attempts"), rubric, context)

    inputs = context.model_dump(), *(table_digest(study.tables, name) for name in ("attempts", "rubric"))
    keep_tables(study.tables, cached(results_cache(study) / "scorecard.written", __name__, inputs), make)


def context_of(evaluation: Evaluation) -> Context:
    study, settings = evaluation.study, evaluation.settings
    references = references_of(evaluation)
    lists = {spec.id: evaluation.list_kind(spec) for spec in evaluation.specs}
    return Context(
        systems={name: (harness_name(system), system.model) for name, system in settings.systems.items()},
        patients={case.case_id: case.subject_id for case in evaluation.cases},
        siblings=siblings_of(evaluation.cases),
        complications={case.case_id: case.complications for case in evaluation.cases if case.complications},
        provisional=tuple(case for case, found in references.items() if found.provisional),
        sources={case: found.source for case, found in references.items()},
        judged=bool(settings.all_judges),
        corpus=load_corpus(study).digest,
        synthetic=evaluation.source.kind == "synthetic",
        stratified=settings.cases.sampling == "stratified",
        listed=tuple(name for name, kind in lists.items() if kind == "chosen"),
        declared=tuple(name for name, kind in lists.items() if kind and kind != "chosen"),
        target_error=settings.delegation.target_error,
        criteria=settings.validation.model_dump(exclude_none=True, exclude={"intended_use"}),
        narrowed=isinstance(study, Narrowed),
        split=evaluation.split,
    )


def harness_name(system: SystemSettings) -> str:
    if system.outside:
        return "answer file" if system.answer_files else "outside"
    return system.preset or ("command" if system.command else "tool-loop")
