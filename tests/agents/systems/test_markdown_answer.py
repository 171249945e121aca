import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.systems.markdown_answer import parse_report
from agents.systems.tool_modes import JsonMode
from chartaudit.environment.submit import MAX_CITATIONS
from chartaudit.episode import Episode
from chartaudit.study.answers import Evidence
from scoring.judge.questions import Question
from scoring.judge.replies import read_reply
from tests.support.charts import make_chart

PUBLISHED_LABELS = {
    "Yes": "yes",
    "No": "no",
    "Indeterminate \u2013 lack of data": "lack_of_data",
    "Indeterminate - insufficient data": "lack_of_data",
    "Indeterminate \u2013 medical ambiguity": "ambiguous",
    "INDETERMINATE_LACK_OF_DATA": "lack_of_data",
    "Indeterminate: Lack of Data": "lack_of_data",
    "lack_of_data": "lack_of_data",
    "ambiguous": "ambiguous",
}


def test_a_whole_report():
    answer = parse_report(
        "## Answer: Yes\n## Confidence: 85%\n## Method / criteria applied\n"
        "A rise of 0.3 mg/dL counts [policy: kdigo-aki.md L12-L15]. Baseline was 0.9 mg/dL "
        "(labevents:103 role=baseline, `labevents:102`).\n"
        '- It agrees. [discharge:10000001-DS-1 role=context quote="Creatinine rose; see labevents:1."]\n'
        "- No dialysis was given [absent: 7]."
    )
    assert (answer.verdict, answer.confidence) == ("yes", 0.85)
    note = Evidence(ref="discharge:10000001-DS-1", role="context", quote="Creatinine rose; see labevents:1.")
    assert [(finding.claim, finding.evidence, finding.policy) for finding in answer.findings] == [
        ("A rise of 0.3 mg/dL counts", (), ("kdigo-aki:L12-L15",)),
        (
            "Baseline was 0.9 mg/dL",
            (Evidence(ref="labevents:103", role="baseline"), Evidence(ref="labevents:102")),
            (),
        ),
        ("It agrees", (note,), ()),
        ("No dialysis was given", (Evidence(absent=7),), ()),
    ]


@given(
    label=st.sampled_from(sorted(PUBLISHED_LABELS)),
    form=st.sampled_from(
        ["## Answer: {}", "**Final answer:** {}", "# Verdict\n\n**{}**", "> Determination - {}"]
    ),
    case=st.sampled_from([str, str.upper, str.lower]),
    newline=st.sampled_from(["\n", "\r\n"]),
    percent=st.integers(0, 100),
)
def test_any_spelling_of_a_verdict_is_read(label, form, case, newline, percent):
    text = f"I found no gaps.\n{form.format(label)}\n## Confidence: {percent}%\nYes, no doubt."
    answer = parse_report(case(text).replace("\n", newline))
    assert (answer.verdict, answer.confidence) == (PUBLISHED_LABELS[label], percent / 100)


PLAIN = {
    "yes": [
        "Answer: Yes.",
        "**Verdict**: **YES** \u2705",
        "Answer: Yes \u2014 no dialysis was needed",
        "Answer: Yes, likely due to contrast",
        'Verdict: "yes"',
        "The final answer is $\\boxed{\\text{yes}}$.",
        "Answer: no\n## Answer: Yes",
        "## Answer: Yes\n## Verdict\nNo dose was missed.",
        "## Answer: Yes\n- Actually given: two doses",
        "## Answer: Yes\nLet me know if you need more.",
        "```markdown\n## Answer: Yes\n```",
        "Answer: Yes\n\nStep 1: I listed the stays.\nStep 2: I compared them.",
    ],
    "no": [
        "Answer: No, there was no readmission",
        "Verdict: No (the return was on day 41)",
        "Answer: No because the stay was planned",
        "Answer - No - day 41",
        "The answer is no.",
        "Answer: No, not enough fluid was given\nConclusion: No bolus met the target.",
        "It began on day 41. Final answer: No",
        "Draft answer: yes\nFinal verdict: no",
        "Preliminary verdict: yes\nVerdict: no",
        "## Answer: Yes\nWait, that is day 41.\n**Final Answer**\n\nNo",
        "Step 1. A later stay?\nAnswer: Yes\nStep 2. Within 30 days?\nIt was day 41.\n\nFinal answer: No",
        "1. A later stay?\nAnswer: Yes\n2. Planned?\nAnswer: Yes\n\nVerdict: No",
        "Step 1: I listed the stays.\nStep 2: None is close.\nAnswer: No",
        "## Answer: No\n## Method\n1. A later stay?\nAnswer: Yes",
        "Was she readmitted?\nAnswer: No\nConfidence: 0.9",
        "Answer: yes\nWait, day 41.\n</think>\n\nAnswer: No",
        "<think>Final answer: yes</think>Answer: No",
        "[THINK]Final answer: yes[/THINK]Answer: No",
        "<|channel|>analysis<|message|>Answer: yes<|end|><|channel|>final<|message|>Answer: No",
    ],
    "lack_of_data": [
        "Verdict: Indeterminate: Lack of Data (no follow-up)",
        "Verdict: Indeterminate (lack of data)",
        "Answer: lack_of_data; no records after day 10",
        "Answer: Insufficient data to say yes or no",
        "Answer: Indeterminate due to lack of data",
    ],
    "ambiguous": ["Answer: Indeterminate: Medically Ambiguous", "Verdict: ambiguous, as no reading prevails"],
}
UNCLEAR = [
    "",
    "Yes",
    "## Answer:",
    "## Answer: Yes or No",
    "## Answer: Indeterminate",
    "## Answer: Nothing yesterday",
    "Determination of the baseline found no value.",
    "Verdict: Indeterminate (no baseline)",
    "Answer: unable to say; no labs after day 3",
    "Answer: No way of knowing",
    "Answer: No records exist",
    "Answer: **No** evidence either way",
    "Answer: No-show at the clinic",
    "Answer: No. of stays is 2",
    "Answer: N/A",
    "Answer: not yes",
    "Answer: yes?",
    "Answer: Yes/No",
    "Answer: yes | no | lack_of_data",
    "Answer:\n- Yes\n- No",
    "Answer: ~~Yes~~",
    "Answer: Yes (draft)",
    "Answer: Yes, if the second stay counts",
    "Answer: Yes, probably",
    "Answer: Yes (timing), No (dose)",
    "Answer: No, it cannot be determined",
    "Answer: No (insufficient data)",
    "Answer: No, not enough documentation to decide",
    "Answer: No, not determinable",
    "Answer: No; the chart is too sparse to judge",
    "Answer: Yes\nConclusion: No",
    "Answer: Yes\nThe stay began on day 41, so no.",
    "Answer: No \u2013 lack of data",
    "Answer: Indeterminate, not for lack of data",
    "Answer: Lack of data is not the problem",
    "Answer: ambiguous or lack of data",
    "Answer: Yes. Wait, that is day 41.",
    "Answer: Yes\nActually, the second stay is outside the window.",
    "Answer: Yes\nLet me check the labs first.",
    "Answer: Yes\nIt began on day 41, so the answer is no.",
    "Answer: yes\nIt began on day 41.\nAnswer: no",
    "Answer: yes\nFinal answer: cannot tell",
    "Answer: yes\n## Verdict\nShe was not readmitted.",
    "## Answer: Yes\nRevised answer: No",
    "## Answer: Yes\nVerdict: unclear",
    "Answer: no\n## Answer: Yes\n## Verdict: No",
    "Final answer: Yes\nFinal answer: No",
    "Initial answer: Yes",
    "My first guess:\nAnswer: Yes",
    "Step 1. A later stay?\nAnswer: Yes",
    "Step 1: later stay\nAnswer: Yes\nStep 2: the window",
    "<think>\nFinal answer: yes",
    "Final answer: yes\n</think>",
    "Final answer: yes\n</think>\nI need the labs.",
    "<think>a</think>\nAnswer: yes\n<think>Or is it",
    "Answer: Yes\n" + "and on " * 30_000,
]


@pytest.mark.parametrize(("text", "verdict"), [(t, v) for v, texts in PLAIN.items() for t in texts])
def test_a_plain_final_verdict_is_read(text, verdict):
    assert parse_report(text).verdict == verdict


@pytest.mark.parametrize("text", UNCLEAR, ids=lambda text: text[:60])
def test_anything_else_is_not_an_answer(text):
    assert parse_report(text) is None


@given(
    thought=st.sampled_from([*UNCLEAR[:-1], *PLAIN["yes"]]),
    form=st.sampled_from(["<think>{}</think>", "{}\n</think>\n\n", "<THINKING>\n{}\n</THINKING>\n"]),
    said=st.sampled_from([*UNCLEAR[:-1], *PLAIN["no"]]),
)
def test_reasoning_changes_nothing(thought, form, said):
    reasoning = form.format(f"{thought}\nConfidence: 0.1\nSee labevents:1.")
    assert parse_report(reasoning + said) == parse_report(said)


@given(st.sampled_from(["No", "Yes"]), st.from_regex(r"[a-z]{2,6}( [a-z]{2,6}){0,3}", fullmatch=True))
def test_a_sentence_that_only_begins_like_a_verdict_is_none(word, rest):
    assert parse_report(f"Answer: {word} {rest}") is None


@pytest.mark.parametrize("draft", ["Answer: yes", "Answer: no", "Draft answer: no", "## Answer: Yes"])
@pytest.mark.parametrize(("line", "confidence"), [("", None), ("Confidence: 0.9", 0.9)])
def test_confidence_and_citations_are_the_final_answers(draft, line, confidence):
    final = f"Final answer: No\n{line}\nIt fell (labevents:2)."
    answer = parse_report(f"{draft}\nIt rose (labevents:1).\nConfidence: 0.3\n{final}")
    assert (answer.confidence, answer.evidence) == (confidence, [Evidence(ref="labevents:2")])
    assert answer.summary == final


def test_evidence_may_come_before_the_only_verdict():
    answer = parse_report("It fell (labevents:2).\n\nVerdict: No (confidence 80%)")
    assert (answer.confidence, answer.evidence) == (0.8, [Evidence(ref="labevents:2")])


@pytest.mark.parametrize(
    ("stated", "read"),
    [("0.7", 0.7), ("72,5 %", 0.725), (".8", 0.8), ("\n90%", 0.9), ("0.9 - it is clear", 0.9)]
    + [(unclear, None) for unclear in ("150%", "high", "1/5", "1 out of 10", "0.6-0.8", "60% to 80%")],
)
def test_confidence_is_a_probability_or_unknown(stated, read):
    assert parse_report(f"## Answer: No\n## Confidence: {stated}").confidence == read


@given(label=st.sampled_from(sorted(PUBLISHED_LABELS)), case=st.sampled_from([str, str.upper, str.title]))
def test_submit_answer_takes_the_same_spellings(label, case):
    episode = Episode(make_chart())
    for unclear in ("Indeterminate", "no data", "yes?", ["yes"], False):
        assert episode.step("submit_answer", {"verdict": unclear, "confidence": 1}).error
    episode.step("submit_answer", {"verdict": case(label), "confidence": 1})
    assert episode.answer.verdict == PUBLISHED_LABELS[label]


@pytest.mark.parametrize("form", ["{}", "Done.\n</think>\n\n{}", '<think>{{"a": 1}}</think>```json\n{}\n```'])
@pytest.mark.parametrize("word", ["dialysis", "</think>", ". <think>"])
def test_a_json_call_and_a_judges_grades_are_read_after_reasoning(form, word):
    call = json.dumps({"name": "search_notes", "arguments": {"keyword": word}})
    (read,) = JsonMode([]).calls({"content": form.format(call)})
    assert json.loads(read.arguments) == {"keyword": word}
    question = Question("finding", "1", "", "")
    grades = json.dumps({"items": [{"id": question.id, "reason": word, "result": "met"}]})
    assert read_reply(form.format(grades), [question], (), graded=True)[0] == {question: ("met", None, word)}
    for unsaid in ("<think>\n{}", "{}\n</think>"):
        assert JsonMode([]).calls({"content": unsaid.format(call)}) == []
        assert read_reply(unsaid.format(grades), [question], (), graded=True)[0] == {}


@pytest.mark.parametrize(
    ("citation", "lines"),
    [
        ("[POLICY: KDIGO-AKI.MD l9]", ["kdigo-aki:L9-L9"]),
        ("[policy: a L20-L10, L3\u20134; b.md L1-L2]", ["a:L10-L20", "a:L3-L4", "b:L1-L2"]),
        ("[policy: a:L1-L2]", ["a:L1-L2"]),
        ("[policy: a.md]", []),
    ],
)
def test_policy_citations_become_ours(citation, lines):
    findings = parse_report(f"## Answer: No\nIt applies {citation}.").findings
    assert [line for finding in findings for line in finding.policy] == lines


REFS = st.from_regex(r"(labevents|emar|emar_detail|radiology):[0-9a-f]{1,16}(-RR-[0-9]|~2)?", fullmatch=True)


@given(st.lists(REFS, unique=True, max_size=8), st.sampled_from(["({})", "`{}`,", "**{}**.", "| {} |", "{}"]))
def test_refs_come_back_as_written(refs, form):
    answer = parse_report("## Answer: Yes\nSeen at 14:05 " + " ".join(form.format(ref) for ref in refs))
    assert [evidence.ref for evidence in answer.evidence] == refs


def test_a_report_cannot_cite_more_than_submit_answer_allows():
    answer = parse_report("## Answer: Yes\n" + "\n".join(f"Row {n} labevents:{n}" for n in range(500)))
    assert len(answer.evidence) == MAX_CITATIONS


PIECES = [
    "[policy:",
    "]",
    " L1-",
    ";",
    "labevents:",
    "1",
    " role=",
    ' quote="',
    '"',
    "[absent:",
    "Confidence:",
    "%",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=5)).map("".join))
def test_no_broken_citation_changes_the_verdict(text):
    assert parse_report(f"## Answer: No\nSee {text}").verdict == "no"
