"""Every mark in the store, read without the cases, the rubrics or the settings, which may have changed."""

import csv
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from agents.systems.rereading import reread
from chartaudit.study.attempts import Attempt
from chartaudit.study.folder import Study
from chartaudit.study.store import attempt_ids, attempt_stores, read_record
from scoring.judge.records import Asked, Reply, judged_content

# Release 0.1.0 stored only the keys of its questions. These are the words of those that it shipped.
FIRST_QUESTIONS = Path(__file__).with_name("questions_0.1.0.csv")
NOT_KEPT = "a question whose words were not kept"
ITEM_NAMES = {"must_do": "Required step", "must_not": "Forbidden shortcut"}
SHORTCUT_MEANINGS = {"met": ", meaning taken", "not_met": ", meaning not taken"}

Row = dict[str, Any]


def judgment_rows(study: Study) -> Iterator[Row]:
    """One for each mark and each attempt that it is about. A built-in system's attempt may be gone."""
    attempts = defaultdict(list)
    for store in attempt_stores(study):
        for record in filter(None, map(store.load, attempt_ids(store.finished))):
            for content in _contents(record):
                attempts[content].append(record.model_dump(include={"attempt_id", "system", "scenario"}))
    for mark in _marks(study.store, ["*"]):
        yield from (attempt | mark for attempt in attempts.get(mark["content"], [{}]))


def judgment_sections(study: Study, attempt: Attempt) -> Iterator[str]:
    """An attempt's marks as text, by judge. As in the rest of an attempt, only headings start a line."""
    records = filter(None, (store.load(attempt.attempt_id) for store in attempt_stores(study)))
    by_judge = defaultdict(list)
    for mark in _marks(study.store, {content for record in records for content in _contents(record)}):
        step = f" (step {mark['step']})" if mark["step"] else ""
        lines = [_heading(mark) + step, mark["text"], mark["reason"]]
        by_judge[mark["judge"], mark["judge_id"]].append("\n    ".join(map(_flat, filter(None, lines))))
    for (model, _), marks in by_judge.items():
        yield "\n  ".join([f"Judged by {_flat(model)}", *marks])


def _heading(mark: Row) -> str:
    """A rubric item's id means nothing to a reader, and its words follow."""
    question = mark["question"] or NOT_KEPT
    return f"{ITEM_NAMES.get(question.partition('/')[0], question)}: {_worded(mark)}"


def _worded(mark: Row) -> str:
    """Of a shortcut, "met" alone is easy to read backwards."""
    is_shortcut = (mark["question"] or "").startswith("must_not/")
    return str(mark["result"]) + (SHORTCUT_MEANINGS.get(mark["result"], "") if is_shortcut else "")


def _contents(record: Attempt) -> set[str]:
    """A report may have been judged as it was first read, and as it reads now."""
    return {judged_content(one, one.answer) for one in (record, reread(record)) if one.answer}


def _marks(store: Path, contents: Iterable[str]) -> Iterator[Row]:
    questions = _questions(store)
    folder = store / "judgments"
    for path in sorted(path for content in contents for path in folder.glob(f"*/{content}/[!.]*.json")):
        reply = read_record(path, Reply)
        place = {"judge": reply.model, "judge_id": path.parents[1].name, "content": path.parent.name}
        for key, (result, step, reason) in reply.marks.items():
            question, text = questions.get(key, (None, None))
            yield place | {
                "question": question,
                "text": text,
                "result": result,
                "step": step,
                "reason": reason,
            }


def _questions(store: Path) -> Mapping[str, tuple[str, str]]:
    """Each question's id and words, by its key."""
    with FIRST_QUESTIONS.open(encoding="utf-8", newline="") as file:
        first = {key: (row["id"], row["text"]) for row in csv.DictReader(file) for key in row["keys"].split()}
    kept = {path.stem: read_record(path, Asked) for path in store.glob("questions/[!.]*.json")}
    return first | {key: (asked.id, asked.text) for key, asked in kept.items()}


def _flat(text: str) -> str:
    return " ".join(text.split())
