"""The worklist and the monitor's figures, made from the store alone."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import pandas as pd

from chartaudit.study.files import replacing
from chartaudit.study.folder import Study
from scoring.monitor.records import History, Round, Traits, Validation, deciding
from scoring.monitor.sequential import Batch, running_bounds
from scoring.monitor.shifts import periods_of, shifts_of
from scoring.monitor.standing import Accepted, Reviewed, accepted_in, reviewed_verdicts, standing_of, stop_of
from scoring.report.export import as_csv
from scoring.report.monitor import write_monitor_data
from scoring.tables import FLAG, REAL, TEXT, WHOLE, frame, write_table

Row = dict[str, Any]
SERIES = dict.fromkeys(("system", "scenario", "series"), TEXT)
WORKLIST = {
    **dict.fromkeys(("case_id", "system", "scenario", "month", "ended"), TEXT),
    **dict.fromkeys(("subject_id", "hadm_id"), WHOLE),
    **dict.fromkeys(("parameters", "route", "reason", "verdict"), TEXT),
    "confidence": REAL,
    **dict.fromkeys(("reviewed", "summary", "evidence", "defects", "attempt_id"), TEXT),
}
CHECKS = dict.fromkeys(("accepted", "drawn", "wrong", "unreturned"), WHOLE) | {"bound": REAL}
MONITOR = SERIES | {"latest": FLAG, "state": TEXT, "why": TEXT, "target": REAL, "shifted": TEXT}
MONITOR |= dict.fromkeys(("cases", "unfinished", "recalled"), WHOLE) | CHECKS
BOUNDS = SERIES | {"month": TEXT} | CHECKS
SHIFTS = SERIES | {"first_month": TEXT, "last_month": TEXT, "cases": WHOLE, "kind": TEXT, "measure": TEXT}
SHIFTS |= dict.fromkeys(("validation", "value", "p_value"), REAL) | {"shifted": FLAG, "recent": FLAG}
RECALLED = "It was accepted, and recalled when acceptance stopped."
TELLING = ["verdict", "confidence", "summary", "evidence", "defects", "attempt_id"]


def sheets_folder(study: Study) -> Path:
    return study.root / "exports" / "monitor"


def write_monitor_tables(study: Study, return_days: int) -> dict[str, pd.DataFrame]:
    """It keeps any stop that the returned checks call for. With nothing monitored, it writes nothing."""
    with deciding(study):
        history, reviewed = History(study), reviewed_verdicts(study)
        if not history.rounds:
            return {}
        by_series = defaultdict(list)
        for one in history.rounds:
            by_series[one.terms.series].append(one)
        for *_, last in by_series.values():
            stop = stop_of(history, last.system, last.scenario, last.terms, reviewed)
            if stop and stop not in history.stops:
                history.add(stop)
        figures = [_figures(history, rounds, reviewed, return_days) for rounds in by_series.values()]
        tables = {
            "worklist": _worklist(history, reviewed),
            "monitor": frame((state for state, _, _ in figures), MONITOR),
            "monitor_bounds": frame((row for _, rows, _ in figures for row in rows), BOUNDS),
            "monitor_shifts": frame((row for _, _, rows in figures for row in rows), SHIFTS),
        }
        for name, table in tables.items():
            write_table(study.tables, name, table)
        _write_sheet(sheets_folder(study) / "worklist.csv", tables["worklist"])
        write_monitor_data(study)
    return tables


def _worklist(history: History, reviewed: Reviewed) -> pd.DataFrame:
    recalled = {(stop.series, case_id) for stop in history.stops for case_id in stop.recalled}
    rows = {}
    for one in history.rounds:
        for entry in one.entries:
            row = dict(entry) | dict(entry.traits or {}) | {"system": one.system, "scenario": one.scenario}
            row |= {"month": entry.month, "ended": str(entry.ended), "reviewed": reviewed.get(entry.case_id)}
            if (one.terms.series, entry.case_id) in recalled:
                row |= {"route": "review", "reason": RECALLED}
            rows[one.system, entry.case_id] = row
    own = any(isinstance(row["subject_id"], str) for row in rows.values())
    table = frame(rows.values(), WORKLIST | dict.fromkeys(("subject_id", "hadm_id") if own else (), TEXT))
    return table.sort_values(["system", "scenario", "ended", "case_id"], ignore_index=True)


def _write_sheet(path: Path, worklist: pd.DataFrame) -> None:
    """Reviewers see it, so no row gives away a case whose spot check is open, whichever system's it is."""
    blind = worklist.loc[(worklist["route"] == "spot_check") & worklist["reviewed"].isna(), "case_id"]
    shown = worklist.copy()
    shown.loc[shown["case_id"].isin(blind), TELLING] = None
    with replacing(path) as scratch:
        scratch.touch(0o600)
        scratch.write_bytes(as_csv(shown))
        # Each run replaces it, so nobody should save their work in it.
        scratch.chmod(0o400)


def _figures(
    history: History, rounds: Sequence[Round], reviewed: Reviewed, return_days: int
) -> tuple[Row, list[Row], list[Row]]:
    last = rounds[-1]
    names = {"system": last.system, "scenario": last.scenario, "series": last.terms.series}
    standing = standing_of(history, last.system, last.scenario, last.terms, reviewed, return_days)
    bounds = list(_bounds(accepted_in(history, last.terms.series, reviewed)))
    shifts = list(_shifts(rounds, standing.validation)) if standing.validation else []
    entries = {entry.case_id: entry for one in rounds for entry in one.entries}
    same = [one for one in history.rounds if (one.system, one.scenario) == (last.system, last.scenario)]
    shifted = dict.fromkeys(row["kind"] for row in shifts if row["shifted"] and row["recent"])
    state = (bounds[-1] if bounds else dict.fromkeys(CHECKS, 0) | {"bound": None}) | {
        "latest": same[-1] is last,
        "state": standing.state,
        "why": standing.why,
        "target": standing.validation and standing.validation.target,
        "shifted": ", ".join(shifted) or None,
        "cases": len(entries),
        "unfinished": sum(not entry.traits for entry in entries.values()),
        "recalled": sum(len(stop.recalled) for stop in history.stops if stop.series == last.terms.series),
    }
    return names | state, [names | row for row in bounds], [names | row for row in shifts]


def _bounds(accepted: Sequence[Accepted]) -> Iterator[Row]:
    """Running totals. A check that is not back counts as wrong, so holding one back gains nothing."""
    groups = [list(group) for _, group in groupby(accepted, lambda one: one.batch)]
    checks = [[one.wrong for one in group if one.drawn] for group in groups]
    batches = [
        Batch(len(group), len(drawn), len(drawn) - drawn.count(False), group[0].round.share)
        for group, drawn in zip(groups, checks, strict=True)
    ]
    totals = dict.fromkeys(("accepted", "drawn", "wrong", "unreturned"), 0)
    for group, drawn, bound in zip(groups, checks, running_bounds(batches), strict=True):
        added = (len(group), len(drawn), drawn.count(True), drawn.count(None))
        totals = {name: total + more for (name, total), more in zip(totals.items(), added, strict=True)}
        yield totals | {"month": group[0].entry.month, "bound": bound}


def _shifts(rounds: Sequence[Round], validation: Validation) -> Iterator[Row]:
    by_month: dict[str, list[Traits]] = defaultdict(list)
    for entry in (entry for one in rounds for entry in one.entries):
        if entry.traits:
            by_month[entry.month].append(entry.traits)
    # The newest month too, so that a late case of an old one does not clear a warning.
    recent = {entry.month for entry in rounds[-1].entries} | {max(by_month, default="")}
    for months, cases in periods_of(by_month):
        period = {"first_month": months[0], "last_month": months[-1], "cases": len(cases)}
        for shift in shifts_of(validation.traits, cases):
            yield period | shift._asdict() | {"recent": not recent.isdisjoint(months)}
