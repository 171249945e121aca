"""Plays recorded investigations of the open demo through episodes, and shows which of them code flags.

python -m benchmarks.recorded_investigations DEMO RECORDINGS WORK [--scenario ID]

RECORDINGS has a JSON object on each line: `scenario`, `parameters`, `manner` (careful or hurried), `turns`
(each a list of [tool, arguments]), and for the hurried, `unread`: a record that was left unread, or null.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any

import orjson
import typer

from chartaudit.environment.setups import setup_for
from chartaudit.episode import Episode
from chartaudit.grading.diligence import check_overturners
from chartaudit.grading.grounding import Grounding
from chartaudit.scenarios.cases import cohort_of
from chartaudit.scenarios.catalogue import catalogue
from chartaudit.scenarios.policies import load_corpus
from chartaudit.scenarios.rulings import identity
from chartaudit.scenarios.sources import load_source
from chartaudit.sources.charts import cut_charts, load_chart
from chartaudit.study.folder import Study
from chartaudit.study.settings import CaseSettings, Settings
from dbt_project.rules import build_rules

Recording = dict[str, Any]
EVERY_CASE = CaseSettings(per_scenario=10_000, sampling="natural")


def play(demo: Path, recordings: Sequence[Recording], work: Path) -> Iterator[tuple[Recording, bool]]:
    """Prints each attempt, and yields it with whether it was flagged."""
    study = Study.open(work)
    specs = {s.id: s for s in catalogue(study.scenarios, sorted({r["scenario"] for r in recordings})).specs}
    source = load_source(
        study, Settings.model_validate({"data": {"mimic": [str(demo.resolve())]}}), [*specs.values()]
    )
    build_rules(study, source, [*specs.values()], EVERY_CASE)
    cases = {
        identity(spec, case.parameters): case
        for spec in specs.values()
        for case in cohort_of(study, source, spec, EVERY_CASE).cases
    }
    names = [identity(specs[each["scenario"]], each["parameters"]) for each in recordings]
    if strangers := sorted(set(names) - set(cases)):
        raise SystemExit(f"These are not cases of the demo: {', '.join(strangers)}")
    charts = cut_charts(study.cache, source, {cases[name].subject_id for name in names})
    corpus = load_corpus(study)
    for name, recording in zip(names, recordings, strict=True):
        case, spec = cases[name], specs[recording["scenario"]]
        chart = load_chart(study.cache, study.store, charts[case.subject_id])
        with Episode.open(case, chart, setup_for(case, spec, corpus)) as episode:
            steps = [episode.step(tool, arguments) for turn in recording["turns"] for tool, arguments in turn]
        if not episode.answer:
            raise SystemExit(f"{name} was not answered: {steps[-1].result}")
        grade = episode.grade()
        checked = check_overturners(spec, Grounding(episode.answer, steps, case, chart, None))
        print(
            f"\n{recording['manner']} {name}: {grade.verdict}. Rule: {case.rule_verdict}. {case.rule_reason}"
        )
        lines = [f"failed call {step.number}: {step.result}" for step in steps if step.error]
        lines += [f"flag {item}: {reason}" for item, reason in grade.defects.items() if item not in checked]
        lines += [f"{d.result} {item}: {d.wanted}" for item, d in checked.items() if d.result != "looked"]
        lines += [f"unread: {recording['unread']}"] if recording.get("unread") else []
        print("\n".join(f"  {line}" for line in lines or ["clean"]))
        yield recording, bool(grade.defects) or any(d.result == "unchecked" for d in checked.values())


def main(
    demo: Path, recordings: Path, work: Path, scenario: Annotated[list[str] | None, typer.Option()] = None
) -> None:
    recorded = [orjson.loads(line) for line in recordings.read_text().splitlines() if line.strip()]
    if not (chosen := [each for each in recorded if not scenario or each["scenario"] in scenario]):
        raise SystemExit(f"{recordings} has no investigation of these scenarios.")
    played = list(play(demo, chosen, work))
    careful = [flagged for each, flagged in played if each["manner"] == "careful"]
    hurried = [flagged for each, flagged in played if each["manner"] == "hurried" and each.get("unread")]
    print(f"\nCareful attempts flagged: {sum(careful)} of {len(careful)}")
    print(f"Hurried attempts with a record unread that were flagged: {sum(hurried)} of {len(hurried)}")


if __name__ == "__main__":
    typer.run(main)
