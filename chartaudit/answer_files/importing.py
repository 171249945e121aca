"""Storing an answer file as a system's attempts. Every row is checked before any is stored."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from chartaudit.answer_files.reading import AnswerRow, read_answers
from chartaudit.answer_files.sent import Sent, all_sent, keep_sent, versions_now
from chartaudit.outside import OutsideSystem, enrol, settings_of
from chartaudit.planned import Planned
from chartaudit.prepared import Prepared
from chartaudit.scenarios.policies import keep_policies
from chartaudit.scenarios.prompts import file_instructions
from chartaudit.sources.charts import keep_chart
from chartaudit.study.answers import Answer
from chartaudit.study.attempts import Attempt, Outcome
from chartaudit.study.errors import BadInput
from chartaudit.study.store import AttemptStore


class Imported(NamedTuple):
    new: int
    unchanged: int
    without_confidence: int
    outdated: int
    """Answers to a case that has changed, or left the study, since it went out. They are not stored."""
    unanswered: int
    """Of all the system's cases, those that went out and still have no answer."""
    never_sent: int


def import_answers(prepared: Prepared, path: Path, name: str) -> Imported:
    study, settings = prepared.study, settings_of(prepared.study, name, answer_files=True)
    system, store = OutsideSystem(prepared, name, settings), AttemptStore(study, name)
    cases = [case for case in prepared.cases() if not prepared.case(case.case_id).twin_kind]
    now = versions_now(prepared, cases, settings)
    planned = {case_id: system.planned(case_id, 1) for case_id in now}
    with FileLock(study.cache / f"import-{name}.lock"):
        exports = _by_case(all_sent(study.store), name)
        stored = {case_id: found for case_id in now if (found := store.load(planned[case_id].attempt_id))}
        try:
            rows, outdated = _current_rows(read_answers(path), now, exports)
            new = {row.case_id: row.answer for row in rows if _is_new(row, stored.get(row.case_id), name)}
        except BadInput as error:
            raise BadInput(f"{error} Nothing was imported.") from None
        enrol(study, name, answer_files=True)
        went_out: set[str] = set()
        for row in rows:
            sent = (e.versions for e in exports[row.case_id] if e.versions[row.case_id] == now[row.case_id])
            if not (versions := min(sent, key=len, default=None)) and row.case_id not in went_out:
                # It got this case in some other way, so it is held to the whole scenario, as that is now.
                scenario = planned[row.case_id].case.scenario
                versions = {case.case_id: now[case.case_id] for case in cases if case.scenario == scenario}
                keep_sent(study.store, name, versions)
            went_out.update(case_id for case_id, v in (versions or {}).items() if now.get(case_id) == v)
        # The blanks first, so that an import that is cut short flatters nobody.
        for case_id in (*sorted(went_out - stored.keys() - new.keys()), *new):
            stored[case_id] = _keep(prepared, planned[case_id], new.get(case_id))
    return Imported(
        new=len(new),
        unchanged=len(rows) - len(new),
        without_confidence=sum(bool(one.answer and one.answer.confidence is None) for one in stored.values()),
        outdated=outdated,
        unanswered=sum(not one.answer for one in stored.values()),
        never_sent=len(now) - len(stored),
    )


def _by_case(exports: Sequence[Sent], name: str) -> dict[str, list[Sent]]:
    """The exports that the system can have had each case from: its own, or else any."""
    own, others = (defaultdict[str, list[Sent]](list) for _ in range(2))
    for export in exports:
        for case_id in export.versions:
            (own if export.system == name else others)[case_id].append(export)
    return others | own


def _current_rows(
    rows: Sequence[AnswerRow], now: Mapping[str, str], exports: Mapping[str, Sequence[Sent]]
) -> tuple[list[AnswerRow], int]:
    """One answered row for each case that is as it went out, and the number of the other answers."""
    current: dict[str, AnswerRow] = {}
    outdated = 0
    for row in rows:
        sent = {export.versions[row.case_id] for export in exports.get(row.case_id, ())}
        if not sent and row.case_id not in now:
            raise BadInput(f"{row.place}: {row.case_id[:80]!r} is not a case of this study.")
        if not row.answer:
            continue
        if _version(row, sent, now.get(row.case_id)) != now.get(row.case_id):
            outdated += 1
        elif (first := current.setdefault(row.case_id, row)).answer and not _same(first.answer, row.answer):
            raise BadInput(
                f"{row.place}: {row.case_id} has another verdict or confidence in {first.place}. Keep one."
            )
    if not current:
        raise BadInput(
            "Every answer is to a case that has left the study, or whose chart, question or policies have "
            "changed, since it was exported. Put the settings back, or export the cases again."
        )
    return list(current.values()), outdated


def _version(row: AnswerRow, sent: set[str], now: str | None) -> str | None:
    """Of the case that the row answers. One that was never exported can have been read only as it is now."""
    if row.version and row.version not in (*sent, now):
        raise BadInput(
            f"{row.place}: this study exported no version {row.version[:20]!r} of {row.case_id}. "
            "Check that the file is for this study, and that no column was sorted on its own."
        )
    if not row.version and len(sent) > 1:
        raise BadInput(
            f"{row.place}: {row.case_id} was exported more than once, and changed in between. "
            "Put back the version column of the answers.csv that this system was sent."
        )
    return row.version or next(iter(sent), now)


def _is_new(row: AnswerRow, stored: Attempt | None, name: str) -> bool:
    if not (stored and stored.answer):
        return True
    if row.answer and not _same(stored.answer, row.answer):
        sure = (
            "no confidence"
            if stored.answer.confidence is None
            else f"confidence {stored.answer.confidence:g}"
        )
        raise BadInput(
            f"{row.place}: {name} has already answered {row.case_id} otherwise ({stored.answer.verdict}, "
            f"{sure}), and an answer is final. For a new set of answers, give another --system, or set a new "
            f'revision under [systems."{name}"].'
        )
    return False


def _same(first: Answer, again: Answer) -> bool:
    """A spreadsheet may round a confidence's last places, or respace a summary."""
    if first.confidence is None or again.confidence is None:
        return first.verdict == again.verdict and first.confidence == again.confidence
    return first.verdict == again.verdict and math.isclose(first.confidence, again.confidence, abs_tol=1e-9)


def _keep(prepared: Prepared, planned: Planned, answer: Answer | None) -> Attempt:
    study, setup, store = prepared.study, planned.setup, AttemptStore(prepared.study, planned.system)
    keep_chart(study.cache, study.store, planned.chart)
    if setup.policies is not None:
        keep_policies(study.store, setup.policies)
    outcome = Outcome(
        status="answered" if answer else "no_answer",
        stop_reason="answer_file" if answer else "unanswered",
        screened=True,
    )
    attempt = Attempt(
        **planned.heading,
        system=planned.system,
        instructions=file_instructions(setup.instructions),
        chart=planned.chart,
        corpus=setup.corpus,
        shell=False,
        outcome=outcome,
        answer=answer,
        trace=(),
    )
    # A late answer takes the place of a blank.
    store.set_aside(planned.attempt_id)
    store.save(attempt)
    return attempt
