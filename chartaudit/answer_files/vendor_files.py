"""What a vendor receives: only what an agent could see, in the order of the cases' ids, which are hashes."""

import csv
import io
from collections.abc import Iterator, Sequence
from pathlib import Path

import orjson

from chartaudit.answer_files.sent import asked
from chartaudit.environment.policy_tools import KINDS
from chartaudit.prepared import ListedCase, Prepared
from chartaudit.study.systems import SystemSettings

NOTE = Path(__file__).with_name("vendor_note.md")
COLUMNS = ("case_id", "version", "verdict", "confidence", "summary")


def vendor_files(
    prepared: Prepared, cases: Sequence[ListedCase], settings: SystemSettings
) -> Iterator[tuple[str, bytes]]:
    listed, written, sheet = [], set(), io.StringIO()
    rows = csv.DictWriter(sheet, COLUMNS)
    rows.writeheader()
    for case in sorted(cases, key=lambda case: case.case_id):
        one = asked(prepared, case, settings)
        chart = f"charts/{one.chart[:16]}.json"
        policies = one.policies and f"policies/{one.policies[:16]}.json"
        if chart not in written:
            whole = prepared.chart(case.case_id)
            yield chart, orjson.dumps({"subject_id": whole.subject_id, "tables": dict(whole.tables)})
        if policies and policies not in written:
            served = prepared.setup(case.case_id).policies or ()
            documents = [
                {"id": p.id, "title": p.title, "kind": KINDS[p.origin], "text": p.text} for p in served
            ]
            yield policies, orjson.dumps(documents, option=orjson.OPT_INDENT_2)
        written |= {chart, policies}
        rows.writerow(named := {"case_id": case.case_id, "version": one.version})
        words = {"scenario": case.scenario, "instructions": one.instructions, "question": one.question}
        listed.append({**named, **words, "chart": chart, "policies": policies})
    yield "cases.json", orjson.dumps(listed, option=orjson.OPT_INDENT_2)
    yield "answers.csv", sheet.getvalue().encode()
    yield "README.md", NOTE.read_bytes()
