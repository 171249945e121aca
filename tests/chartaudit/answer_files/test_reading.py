import csv
import io
import json
import random

import pytest
from openpyxl import Workbook

from chartaudit.answer_files.reading import read_answers, read_confidence
from chartaudit.study.errors import BadInput

SPELLED = {
    "yes": ["yes", "Y", " YES "],
    "no": ["No", "n"],
    "lack_of_data": ["lack_of_data", "Indeterminate: Lack of Data"],
    "ambiguous": ["AMBIGUOUS", "Indeterminate (medically ambiguous)"],
}


def save(rng, folder, rows):
    names = [rng.choice([str, str.upper, lambda n: n.replace("_", " ").title()])(n) for n in rows[0]]
    records = [dict(zip(names, row, strict=True)) for row in rows[1:]]
    kind = rng.choice(["csv", "xlsx", "json", "jsonl"])
    path, titles = folder / f"answers.{kind}", [["Our answers"], []] * rng.randrange(2)
    if kind == "xlsx":
        book = Workbook()
        for row in [*titles, names, *rows[1:]]:
            book.active.append(row)
        book.save(path)
        return path
    if kind == "csv":
        csv.writer(text := io.StringIO(), delimiter=rng.choice(",;\t|")).writerows(
            [*titles, names, *rows[1:]]
        )
        text = text.getvalue()
    elif kind == "jsonl":
        text = "\r\n\r\n".join(map(json.dumps, records))
    else:
        keyed = {record[names[0]]: dict(list(record.items())[1:]) for record in records}
        text = json.dumps(rng.choice([records, {"model": "m", "answers": records}, keyed]), indent=2)
    path.write_bytes(text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"])))
    return path


def test_answers_read_the_same_however_they_are_saved(tmp_path):
    for seed in range(60):
        rng, rows, wanted = random.Random(seed), [["case_id", "verdict", "confidence", "summary"]], []
        for number in range(rng.randint(1, 4)):
            verdict, percent = rng.choice(list(SPELLED)), rng.randint(1, 99)
            stated = rng.choice([percent / 100, f"{percent}%", f"{percent} %", f"0,{percent:02}", None])
            rows.append([f"Case-{number}", rng.choice(SPELLED[verdict]), stated, 'Créatinine; "high",\nthen'])
            wanted.append((f"case-{number}", verdict, stated and percent / 100, rows[-1][3]))
        read = read_answers(save(rng, tmp_path, rows))
        assert [(r.case_id, r.answer.verdict, r.answer.confidence, r.answer.summary) for r in read] == wanted


@pytest.mark.parametrize(
    "text", ["85", "4", "1.5", "0.85%", "101%", "-0.2", "high", "0.8-0.9", "inf", "true"]
)
def test_a_confidence_that_is_not_clear_is_refused(text):
    with pytest.raises(BadInput, match="row 2: the confidence"):
        read_confidence(text, "row 2")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", "case_id,verdict\na,yes\nb,maybe", "row 3: 'maybe' is not a verdict"),
        ("a.csv", "case_id,verdict,confidence\na,yes,80%\nb,no,1", "row 3: the confidence '1'"),
        ("a.csv", "case_id,verdict,confidence,summary\na,yes,0,85", "row 2: the confidence may be 0,85"),
        ("a.csv", "case_id,verdict\na,\n", "no verdict filled in"),
        ("a.jsonl", '{"case_id":"a","verdict":"no"}\n\n{"case_id":"b"}', "line 3 is not an object with"),
        ("a.jsonl", '{"case_id":"a","verdict":"no"}\n{"case_id":', "line 2 is not valid JSON"),
        ("a.json", '[{"case_id":"a","verdict":"no","Verdict":"yes"}]', "entry 1 gives one of its fields"),
        ("a.json", '[{"case_id":"a","verdict":true}]', "entry 1: 'true' is not a verdict"),
        pytest.param("a.json", "[" * 100_000, "nested too deeply", id="deep"),
    ],
)
def test_a_mistake_is_named_with_its_place(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(BadInput, match=message):
        read_answers(tmp_path / name)
