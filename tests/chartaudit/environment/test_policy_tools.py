import pytest

from chartaudit.episode import Episode
from chartaudit.scenarios.policies import Policy, resolve_citation, shipped_policies
from tests.support.charts import body, error, make_chart


def policy(name, text):
    return Policy(id=name, title=f"On {name}", provenance=f"Publisher: {name} society", text=text)


POLICIES = (
    policy("kidney", "# Kidney\n\nThe baseline is the last Creatinine.\nA rise of 0.3 mg/dL counts.\n"),
    policy("sepsis", "# Sepsis\nLactate within 3 hours.\nUse the kidney baseline.\n"),
    policy("long", "".join(f"{number} {'a' * 200}!\n" for number in range(1, 501))),
)


def call(tool, **arguments):
    return Episode(make_chart(), POLICIES).step(tool, arguments)


@pytest.mark.parametrize(
    ("pattern", "docs"), [(None, 3), ("*", 3), ("*.md", 3), ("*SEPS*", 1), ("on kidney", 1), ("liver", 0)]
)
def test_listing(pattern, docs):
    assert len(body(call("list_policy_docs", pattern=pattern))["rows"]) == docs


def test_reading_gives_provenance_and_the_line_numbers_that_citations_use():
    step = call("read_policy", doc="Kidney.md", line_start=2, line_end=99)
    result = body(step)
    assert (step.kind, step.retrieved, result["provenance"]) == ("policy", (), "Publisher: kidney society")
    assert [row["line"] for row in result["rows"]] == [3, 4]
    assert all(resolve_citation(f"kidney:L{r['line']}", POLICIES).text == r["text"] for r in result["rows"])


@pytest.mark.parametrize(
    ("tool", "arguments"), [("read_policy", {"doc": "long"}), ("search_policy", {"query": "aaa"})]
)
def test_pages_lose_no_line(tool, arguments):
    steps = Episode(make_chart(), POLICIES).read_all(tool, arguments)
    assert len(steps) > 1
    assert [row["line"] for step in steps for row in body(step)["rows"]] == list(range(1, 501))


@pytest.mark.parametrize(
    ("arguments", "hits"),
    [
        ({"query": "creatinine BASELINE"}, ["kidney 3"]),
        ({"query": "creatinine", "case_sensitive": True}, []),
        ({"query": "kidney baseline"}, ["sepsis 3", "kidney 3"]),
        ({"query": "baseline", "doc": "sepsis"}, ["sepsis 3"]),
        ({"query": "lactate|rise"}, []),
        ({"query": "lactate|rise", "regex": True}, ["kidney 4", "sepsis 2"]),
        # A backtracking engine would never finish this.
        ({"query": "(a+)+$", "regex": True}, []),
    ],
)
def test_searching(arguments, hits):
    assert [f"{row['doc']} {row['line']}" for row in body(call("search_policy", **arguments))["rows"]] == hits


def test_context_lines_keep_their_numbers():
    (row,) = body(call("search_policy", query="lactate", context_lines=5))["rows"]
    assert row["context"] == {"1": "# Sepsis", "3": "Use the kidney baseline."}


@pytest.mark.parametrize(
    ("tool", "arguments", "advice"),
    [
        ("read_policy", {"doc": "kidny"}, "nearest are: kidney"),
        ("read_policy", {"doc": "kidney", "line_start": 5}, "ends at line 4"),
        ("read_policy", {"doc": "kidney", "line_start": 3, "line_end": 2}, "after line_end"),
        ("search_policy", {"query": "(", "regex": True}, "RE2"),
        ("search_policy", {"query": "a", "context_lines": 99}, "at most 10"),
    ],
)
def test_a_bad_argument_is_answered_with_what_to_change(tool, arguments, advice):
    assert advice in error(call(tool, **arguments))


def test_the_shipped_corpus_is_listed_on_one_page():
    result = body(Episode(make_chart(), shipped_policies()).step("list_policy_docs", {}))
    assert (len(result["rows"]), result["next_page"]) == (len(shipped_policies()), None)
