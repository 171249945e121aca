"""What the terminal and the pages both say about a result."""

from typing import Any

import pandas as pd

from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.sources.source import SourceKind
from scoring.adjudication.references import references_of
from scoring.coverage import coverage

UNKNOWN = "–"  # noqa: RUF001
NARROWED = "These results are narrowed: --scenario, --cases or --case left out some of the study's cases."
RANKED_APART = (
    "An answer file's route is unknown, so these are ranked apart, by accuracy. Unanswered is wrong."
)
SPLITS = {
    "dev": "On the dev split, which is for tuning. Report the test split.",
    "test": "On the test split.",
    "both": "On both splits, dev and test.",
}
SOURCES: dict[SourceKind, str] = {
    "synthetic": "the synthetic hospital (invented patients)",
    "open-demo": "the open MIMIC-IV demo (real patients, no notes)",
    "restricted": "restricted data",
}


def ranking(ranked_by: str) -> str:
    if ranked_by == "defect_free_accuracy":
        return "Ranked by defect-free accuracy: right, and known to be clean. An ungraded answer is not."
    return "With no judge, ranked by trace-clean accuracy: right, with no defect that code can detect."


def percent(rate: Any) -> str:
    if pd.isna(rate):
        return UNKNOWN
    return "<0.1%" if 0 < rate < 0.0005 else ">99.9%" if 0.9995 <= rate < 1 else f"{rate:.1%}"


def decimal(number: Any) -> str:
    return UNKNOWN if pd.isna(number) else f"{number:.3f}"


def dollars(amount: Any) -> str:
    return "an unknown cost" if pd.isna(amount) else f"${amount:,.2f}"


def cases_in_brief(evaluation: Evaluation) -> list[str]:
    found = coverage(evaluation.cases, references_of(evaluation))
    scenarios = len(evaluation.cohorts)
    mix = ", ".join(f"{count} {source}" for source, count in found.sources.items()) or "none"
    lines = [
        f"{found.cases} case{'s' * (found.cases != 1)} in {scenarios} scenario{'s' * (scenarios != 1)}, "
        f"from {SOURCES[evaluation.source.kind]}. References: {mix}."
    ]
    if (split := evaluation.settings.cases.split) != "both":
        lines.append(f"Only the {split} split of the sample is used.")
    if found.referenced < found.cases:
        shares = ", ".join(f"{name} {some} of {all_}" for name, (some, all_) in found.by_rule_verdict.items())
        lines.append(
            f"{'Provisional: ' * found.sparse}{found.cases - found.referenced} cases have no reference "
            f"and are not scored. With one, by rule verdict: {shares}."
        )
    if found.provisional_references:
        lines.append(
            f"Provisional: {found.provisional_references} panel references rest on the votes of fewer than "
            "three known model families."
        )
    if missing := sum(len(cohort.missing) for cohort in evaluation.cohorts.values()):
        lines.append(f"{missing} listed cases are not in the source. The table missing_cases names them.")
    published = {case.scenario for case in evaluation.cases if case.published}
    if corrected := [spec.id for spec in evaluation.specs if spec.id in published and spec.decisions]:
        lines.append(
            "The cohort file's labels follow the published rules, so local protocols are withheld. "
            f"Not strictly comparable with the paper, since our rules depart from it: {', '.join(corrected)}."
        )
    if weakened := ", ".join(row.scenario for row in evaluation.coverage.weakened):
        lines.append(
            f"For want of a mapping, cases may be unsettled in {weakened}. Run: chartaudit source check"
        )
    for reason in dict.fromkeys(evaluation.skipped.values()):
        names = ", ".join(name for name, why in evaluation.skipped.items() if why == reason)
        lines.append(f"Skipped because {reason}: {names}.")
    return lines
