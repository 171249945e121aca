"""What was mapped and what was left over, by concept and by scenario. Only `to_confirm` quotes the source."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from chartaudit.scenarios.gaps import REMEDY, doubts, missing, name_of, not_shown, why_skipped
from chartaudit.scenarios.losses import bearing, told
from chartaudit.scenarios.needs import needs_of, tables_of
from chartaudit.scenarios.spec import Spec
from chartaudit.sources.adapters.lost import NO_COLUMN
from chartaudit.sources.mapping.findings import OTHER, Entry, Loss, read_findings
from chartaudit.sources.mapping.kinds import CONCEPT, RECORDED, UNIT, VALUE, WORD_KINDS
from chartaudit.sources.source import Source

Status = Literal["mapped", "partly mapped", "missing", "not needed"]


class ConceptRow(NamedTuple):
    concept: str
    status: Status
    rows_mapped: int
    rows_left_over: int
    scenarios: str


class ScenarioRow(NamedTuple):
    scenario: str
    status: Literal["runs", "partly settled", "unsettled", "skipped"]
    reason: str


class SourceCoverage(NamedTuple):
    concepts: list[ConceptRow]
    scenarios: list[ScenarioRow]
    to_confirm: list[Entry]
    """For the sheet."""

    @property
    def gaps(self) -> list[ConceptRow]:
        return [row for row in self.concepts if row.status in ("missing", "partly mapped")]

    @property
    def weakened(self) -> list[ScenarioRow]:
        return [row for row in self.scenarios if row.status in ("partly settled", "unsettled")]


def source_coverage(cache: Path, source: Source, specs: Sequence[Spec]) -> SourceCoverage:
    findings, needed_by = read_findings(cache), defaultdict[str, list[str]](list)
    absent, mattering, scenarios = set[str](), dict[int, str](), []
    lost = dict[str, Loss]()
    for spec in specs:
        needs = needs_of(spec)
        lacking, doubted = missing(spec, source, needs), doubts(findings, needs)
        for need in needs.read:
            # Words, tables and times are listed only where they are wanting.
            if ":" not in need or need in lacking or need in dict(doubted):
                needed_by[need].append(spec.id)
        absent.update(lacking)
        mattering |= {id(entry): need for need, entry in doubted}
        losses = bearing(findings, needs)
        lost |= {loss.key: loss for loss in losses if loss.table == "chartevents" and loss.concepts}
        scenarios.append(_scenario(spec, why_skipped(spec, source), lacking, doubted, losses))

    mapped, left_over, to_confirm = Counter[str](), Counter[str](), []
    for entry in findings.entries:
        concepts = [mattering[id(entry)]] if id(entry) in mattering and not entry.concepts else entry.concepts
        concept = concepts[0] if len(concepts) == 1 or entry.kind in WORD_KINDS else f"other_{entry.kind}"
        # A word that every rule reads as it would the chart's needs no mapping.
        as_good = (
            entry.kind in WORD_KINDS and not WORD_KINDS[entry.kind].closed and id(entry) not in mattering
        )
        if entry.left_over and not as_good:
            left_over[concept] += entry.rows
            mapped[concept] -= entry.rows * entry.kind.endswith((UNIT, VALUE))
            to_confirm.append(entry)
        else:
            mapped[concept] += entry.rows
    to_confirm += map(_to_dismiss, lost.values())
    to_confirm += (_to_vouch_for(need, source) for need in sorted(absent))
    statuses: dict[str, Status] = dict.fromkeys(needed_by, "mapped")
    statuses.update(dict.fromkeys(mattering.values(), "partly mapped"))
    statuses.update(dict.fromkeys(absent, "missing"))
    rows = [
        ConceptRow(
            name, statuses.get(name, "not needed"), mapped[name], left_over[name], ", ".join(needed_by[name])
        )
        for name in sorted({*needed_by, *mapped, *left_over})
    ]
    return SourceCoverage(rows, scenarios, to_confirm)


def _to_dismiss(loss: Loss) -> Entry:
    """The sheet cannot bring a lost reading back, but it can say that no rule reads it."""
    mend = "Export it under its LOINC code" if loss.reason == NO_COLUMN else "Mend the export"
    problem = f"were not read, {loss.reason}. {mend}, or map it to {OTHER} if no rule reads it"
    named = {"kind": "flowsheet", "code": loss.code, "label": loss.label, "problem": problem}
    return Entry.model_validate(named | {"rows": loss.rows, "status": "left_over"})


def _to_vouch_for(need: str, source: Source) -> Entry:
    named = {"kind": CONCEPT, "code": f"{CONCEPT}:{need}", "label": name_of(need)}
    return Entry.model_validate(named | {"rows": 0, "status": "left_over", "problem": _remedy(need, source)})


def _remedy(need: str, source: Source) -> str:
    tables, kind = tables_of(need), need.partition(":")[0]
    if kind == "times_of_day":
        return f"Most times in {tables[0]} are midnight. Export them with the time of day."
    if tables and not any(
        name in source.tables and source.tables[name].rows
        for name in tables[: 1 if kind in WORD_KINDS else None]
    ):
        return f"Supply {tables[0]}."
    if kind in ("deaths", "death_dates"):
        return f"Supply {'hospital_expire_flag or deathtime' if kind == 'deaths' else 'dod'} in {tables[0]}."
    advice = "Fill the column" if kind == "column" else "Map its codes or words"
    return f"{advice}. If it is recorded and no patient here had it, map this concept to: {RECORDED}"


def _scenario(
    spec: Spec,
    skipped: str | None,
    lacking: Sequence[str],
    doubted: Sequence[tuple[str, Entry]],
    losses: Sequence[Loss],
) -> ScenarioRow:
    if skipped:
        return ScenarioRow(spec.id, "skipped", skipped)
    if lacking:
        return ScenarioRow(spec.id, "unsettled", f"{not_shown(lacking)} ({REMEDY})")
    rows = Counter[str]()
    for need, entry in doubted:
        rows[f"rows that may bear on {name_of(need)} {entry.problem}"] += entry.rows
    for loss in losses:
        rows[told(loss)] += loss.rows
    reasons = (f"{count:,} {what}" for what, count in rows.most_common())
    return (
        ScenarioRow(spec.id, "partly settled", f"{'; '.join(reasons)} ({REMEDY})")
        if rows
        else ScenarioRow(spec.id, "runs", "")
    )
