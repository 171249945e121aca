"""`chartaudit scenario new` and `chartaudit scenario check`."""

from collections import Counter
from collections.abc import Iterator, Sequence

from agents.systems.built_in import run_built_in
from chartaudit.chart.own_ids import with_own_ids
from chartaudit.environment.setups import Setup
from chartaudit.scenarios.cases import Cohort, cohort_of
from chartaudit.scenarios.catalogue import catalogue
from chartaudit.scenarios.custom.folders import custom_ids, require_free_id
from chartaudit.scenarios.custom.starting import copy_scenario, require_new, start_scenario
from chartaudit.scenarios.gaps import why_skipped
from chartaudit.scenarios.policies import load_corpus
from chartaudit.scenarios.pools import count_candidates
from chartaudit.scenarios.rulings import pool_ruled, read_verdicts
from chartaudit.scenarios.spec import Spec
from chartaudit.scenarios.stories import definitions_digest, stories_hold, story_file
from chartaudit.sources.charts import chart_digests, load_chart
from chartaudit.sources.source import Source, read_source, table_file
from chartaudit.study.errors import BadInput
from chartaudit.study.folder import Study
from chartaudit.study.terminal_text import escape_terminal
from dbt_project.adapting import prepare_source
from dbt_project.rules import build_rules
from dbt_project.runner import Result
from orchestration.terminal import complain, say, step

PREVIEWED = 5
UNVOUCHED = (
    "The stories were not written for this protocol, criteria, question and verdicts, so their verdicts are "
    "not references. Once each is right, put this in spec.yaml: stories_written_for: {}"
)


def new_scenario(study: Study, scenario: str, *, listed: bool, original: str | None) -> None:
    require_free_id(scenario)
    require_new(folder := study.scenarios / scenario)
    if listed and original:
        raise BadInput("Give --list or --from, not both. A cases.csv can be added to the copy.")
    if listed:
        _source(study, [])
    if original:
        copy_scenario(folder, original)
    else:
        start_scenario(folder, table_file(study.cache, "icustays") if listed else None)
    (study.policies / scenario).mkdir(parents=True, exist_ok=True)
    say(f"Wrote {', '.join(sorted(path.name for path in folder.iterdir()))} in {folder}")
    say(f"It works as it is. Edit it, then: chartaudit scenario check {scenario} --study {study.root}")


def check_scenarios(study: Study, ids: Sequence[str]) -> bool:
    """Returns whether they are free of mistakes."""
    if not (ids := ids or custom_ids(study.scenarios)):
        raise BadInput(f"{study.root} has no scenario of its own. `chartaudit scenario new ID` starts one.")
    found = catalogue(study.scenarios, ids)
    specs = [spec for spec in found.specs if spec.id not in found.unreadable]
    mistakes = [*found.unreadable.values(), *(_try_out(study, specs) if specs else ())]
    for mistake in mistakes:
        complain(escape_terminal(mistake))
    return not mistakes


def _source(study: Study, specs: Sequence[Spec]) -> Source:
    with step("Source tables") as progress:
        return prepare_source(study, study.read_settings(), specs, progress)


def _try_out(study: Study, specs: Sequence[Spec]) -> Iterator[str]:
    settings, source, results = study.read_settings().cases, _source(study, specs), list[Result]()
    yield from (
        f"{s.id} cannot be asked, because {reason}." for s in specs if (reason := why_skipped(s, source))
    )
    specs = [spec for spec in specs if not why_skipped(spec, source)]
    with step("Building the rules"):
        mistakes = build_rules(study, source, specs, settings, results.append, boundaries=True)
    yield from mistakes.values()
    for spec in (spec for spec in specs if spec.id not in mistakes):
        if tests := [r.test for r in results if r.test and r.model.startswith(f"{spec.slug}__")]:
            say(escape_terminal(f"{spec.id}: These boundary tests pass: {', '.join(tests)}."))
        cohort = cohort_of(study, source, spec, settings)
        _preview(study, spec, cohort)
        if source.kind == "synthetic" and story_file(spec) and not stories_hold(spec, study):
            say(UNVOUCHED.format(definitions_digest(spec, load_corpus(study).for_scenario(spec.id))))
        if not cohort.cases:
            yield f"{spec.folder}: The cohort has no case in this source."
        yield from _false_alarms(study, spec, cohort)


def _preview(study: Study, spec: Spec, cohort: Cohort) -> None:
    verdicts = Counter(verdict or "none" for verdict in read_verdicts(study.cache, spec).values())
    mix = ", ".join(f"{count:,} {verdict}" for verdict, count in verdicts.most_common())
    referenced = sum(bool(case.reference) for case in cohort.cases)
    counted = f"{verdicts.total():,} candidates"
    if pool_ruled(study.cache, spec) is not None:
        counted = f"{count_candidates(study.cache, spec):,} candidates. The {verdicts.total():,} ruled on"
    say(f"{spec.id}: {counted}, by rule verdict: {mix or 'none'}.")
    say(f"{len(cohort.cases)} cases, of which {referenced} have a reference from a label, story or rule.")
    for case in cohort.cases[:PREVIEWED]:
        parameters = " ".join(f"{name}={value}" for name, value in case.parameters.items())
        verdict = case.reference.verdict if case.reference else "no reference"
        say(escape_terminal(with_own_ids(study.cache, f"  {parameters}: {verdict}. {case.rule_reason}")))
    for missing in cohort.missing:
        say(escape_terminal(f"Left out: {missing.place}: {missing.reason}."))


def _false_alarms(study: Study, spec: Spec, cohort: Cohort) -> Iterator[str]:
    """A check that flags the cohort's own evidence would flag sound agents too."""
    charts = chart_digests(study.cache, read_source(study.cache))
    flagged: dict[str, str] = {}
    for case in cohort.cases:
        if case.reference and case.key.evidence and case.reference.verdict == case.rule_verdict:
            chart = load_chart(study.cache, study.store, charts[case.subject_id], lazy=True)
            taken = run_built_in("oracle", case, chart, Setup(spec)).grade().defects
            flagged |= {item: f"{reason} Case: {case.parameters}" for item, reason in taken.items()}
    for item, reason in flagged.items():
        shown = with_own_ids(study.cache, reason)
        yield f"{spec.folder}: {item} flags an answer that cites all the evidence. {shown}"
