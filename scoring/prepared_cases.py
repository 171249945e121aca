"""Leaving an evaluation's cases and final references where the Python API and `play` find them."""

from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.sources.charts import chart_digests
from chartaudit.study.prepared_files import (
    Index,
    IndexedCase,
    case_inputs,
    keep_cases,
    keep_index,
    read_index,
)
from chartaudit.study.views import Narrowed
from scoring.adjudication.references import all_references


def keep_prepared(evaluation: Evaluation) -> None:
    """A narrowed run leaves its cases only where they replace no whole ones that are current."""
    study, narrowed = evaluation.study, isinstance(evaluation.study, Narrowed)
    # Flags are not saved, and a reader can compare only with what is.
    saved = study.read_settings()
    inputs = case_inputs(study, evaluation.settings.model_copy(update={"cases": saved.cases}))
    if narrowed and (kept := read_index(study)) and kept.inputs == inputs and not kept.narrowed:
        return
    charts, listed, versions = chart_digests(study.cache, evaluation.source), [], {}
    for spec in evaluation.specs:
        # By id, so that a twin's position does not tell it from its original.
        if cases := sorted(evaluation.asked(spec.id), key=lambda case: case.case_id):
            versions[spec.id] = keep_cases(study, spec.id, cases)
            listed += [
                IndexedCase(
                    **case.model_dump(include={"case_id", "scenario", "split", "question"}),
                    chart=case.chart or charts[case.subject_id],
                )
                for case in cases
            ]
    restricted = evaluation.source.restricted
    index = Index(
        inputs=inputs, narrowed=narrowed, restricted=restricted, cases=tuple(listed), versions=versions
    )
    keep_index(study, evaluation.settings, index, all_references(evaluation))
