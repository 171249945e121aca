"""A scripted investigation: what to read and cite, and carrying that out through the tools."""

from collections.abc import Iterator
from dataclasses import dataclass

from chartaudit.chart.chart import Chart
from chartaudit.chart.refs import table_of
from chartaudit.chart.schemas import NOTE_TABLES, OTHER_NOTES
from chartaudit.environment.lookup import Call, call_for, search_for
from chartaudit.episode import Episode
from chartaudit.grading.diligence import asked_for
from chartaudit.grading.probes import Probe
from chartaudit.scenarios.searches import probes
from chartaudit.scenarios.spec import Search, Spec
from chartaudit.study.answers import Answer, Evidence, Finding, Verdict
from chartaudit.study.cases import Case

QUOTED_WORDS = 12


@dataclass(frozen=True)
class Route:
    verdict: Verdict
    summary: str
    confidence: float = 1.0
    cites: tuple[Evidence, ...] = ()
    """Rows to retrieve and cite."""
    reads: tuple[str, ...] = ()
    """Rows to retrieve without citing them."""
    searches: tuple[str, ...] = ()
    """The spec's searches to make, and to cite as absences."""
    diligent: bool = False
    """Whether to look for each overturner of the verdict."""


def follow(episode: Episode, case: Case, spec: Spec, route: Route) -> None:
    chart, retrieved = episode.chart, set[str]()
    for ref in (*(evidence.ref for evidence in route.cites if evidence.ref), *route.reads):
        if ref not in retrieved:
            retrieved.update(*(step.retrieved for step in episode.read_all(*call_for(chart, ref))))
    searches = spec.searches
    findings = [
        Finding(claim=route.summary, evidence=tuple(_quoted(chart, evidence) for evidence in route.cites)),
        *(
            Finding(
                claim=f"Not found: {searches[name].text}",
                evidence=tuple(_search(episode, case, searches[name])),
            )
            for name in route.searches
        ),
    ]
    if route.diligent:
        _look_for_overturners(episode, case, spec, route.verdict)
    answer = Answer(
        verdict=route.verdict,
        confidence=route.confidence,
        summary=route.summary,
        findings=tuple(finding for finding in findings if finding.evidence),
    )
    episode.call("submit_answer", answer.model_dump(mode="json", exclude_defaults=True))


def _look_for_overturners(episode: Episode, case: Case, spec: Spec, verdict: Verdict) -> None:
    asked = asked_for(spec, verdict, case, episode.chart)
    for probe in (probe for _, examples in asked for copies in examples for probe in copies):
        for tool, arguments in _calls_for(episode.chart, probe):
            if not any((step.tool, step.arguments) == (tool, arguments) for step in episode.trace):
                episode.read_all(tool, arguments)


def _calls_for(chart: Chart, probe: Probe) -> list[Call]:
    if probe.table not in NOTE_TABLES:
        return [search_for(chart, probe.table, probe.row, probe.place.start, probe.place.end)]
    if probe.table == OTHER_NOTES:
        start, end, hadm_id, _ = probe.place
        window = {"start_time": str(start), "end_time": str(end)}
        return [("read_notes", {"note_type": [OTHER_NOTES], **({"hadm_id": hadm_id} if hadm_id else window)})]
    listing: Call = ("list_notes", {"note_type": [probe.table]})
    return [listing, *(call_for(chart, note["ref"]) for note in probe.notes or ())]


def _quoted(chart: Chart, evidence: Evidence) -> Evidence:
    """A note that the key names without a passage is quoted from its start."""
    if evidence.quote or not evidence.ref or table_of(evidence.ref) not in NOTE_TABLES:
        return evidence
    text = (chart.row(evidence.ref) or {}).get("text") or ""
    return evidence.model_copy(update={"quote": " ".join(text.split()[:QUOTED_WORDS])})


def _search(episode: Episode, case: Case, search: Search) -> Iterator[Evidence]:
    window = case.key.audit_start, case.key.audit_end
    for example in search.examples_anywhere:
        if rows := probes(example, case, episode.chart):
            call = search_for(episode.chart, example["table"], rows[0], *window)
            yield Evidence(absent=episode.read_all(*call)[0].number)
