import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chartaudit.environment.toolbox import CHART_TOOLS, tool_definitions
from chartaudit.episode import Episode
from chartaudit.scenarios.policies import shipped_policies
from chartaudit.study.answers import Evidence
from chartaudit.study.attempts import Step
from tests.support.charts import ADMISSION, ICU_STAY, body, error, make_chart, sample_chart

CHART = sample_chart()
WINDOW = "start_time end_time"
TIMELINE = f"hadm_id stay_id {WINDOW} limit"
PUBLISHED = {
    "get_patient_demographics": "",
    "get_data_availability": "hadm_id",
    "list_admissions": "",
    "get_admission_details": "hadm_id",
    "list_ed_visits": "",
    "get_ed_visit_details": "stay_id",
    "list_icu_stays": "hadm_id",
    "get_icu_stay_details": "stay_id",
    "get_lab_timeline": f"lab_name {TIMELINE}",
    "get_vitals_timeline": f"metric {TIMELINE}",
    "get_chart_timeline": f"concept itemid {TIMELINE}",
    "get_icu_administrations": f"drug_name itemid {TIMELINE}",
    "get_medication_administered": f"drug_name {TIMELINE}",
    "get_medication_prescribed": f"drug_name {TIMELINE}",
    "get_medication_reconciliation": "hadm_id stay_id",
    "get_diagnosis_history": "keyword",
    "get_procedures": f"keyword {WINDOW}",
    "get_imaging_studies": f"modality {WINDOW}",
    "get_microbiology_results": f"specimen_type {WINDOW}",
    "get_fluid_balance": f"stay_id {WINDOW}",
    "list_orders": f"hadm_id order_type {WINDOW} limit",
    "list_notes": "hadm_id note_type",
    "get_note": "note_id",
    "search_notes": "keyword max_hits max_notes",
    "run_sql": "query max_rows",
    "list_policy_docs": "pattern",
    "search_policy": "query regex case_sensitive context_lines max_results",
    "read_policy": "doc line_start line_end",
}
ANSWER = {"verdict": "yes", "confidence": 0.8}


def arguments_by_tool(**switches):
    return {tool.name: set(tool.parameters["properties"]) for tool in tool_definitions(**switches)}


@pytest.fixture
def episode():
    with Episode(CHART) as episode:
        yield episode


def test_the_published_tools_keep_their_names_and_arguments():
    offered = arguments_by_tool(policies=True, shell=False, other_notes=True)
    assert set(offered) == {*PUBLISHED, *CHART_TOOLS, "describe_tables", "submit_answer"}
    for tool, arguments in PUBLISHED.items():
        assert set(arguments.split()) <= offered[tool] - {"subject_id"}


def test_what_is_switched_off_is_neither_offered_nor_served(episode):
    assert "polic" not in "".join(tool.model_dump_json() for tool in episode.tools).lower()
    for tool in ("read_policy", "run_shell"):
        assert tool not in {offered.name for offered in episode.tools}
        assert "Unknown tool" in error(episode.step(tool, {}))


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ('{"hadm_id": ', "not valid JSON"),
        ("[1]", "one JSON object"),
        ('{"lab_name": "\ud800"}', "not valid JSON"),
        pytest.param('{"a":' * 50 + "1" + "}" * 50, "nested", id="deep"),
        pytest.param({"lab_name": "x" * 200_000}, "Send less", id="long"),
    ],
)
def test_malformed_arguments_are_logged_and_answered(episode, arguments, advice):
    step = episode.step("get_lab_timeline", arguments)
    assert advice in error(step)
    assert episode.trace == [Step.model_validate_json(step.model_dump_json())]


@pytest.mark.parametrize("arguments", ["", "  ", "null", "{}"])
def test_empty_arguments_are_none(episode, arguments):
    assert body(episode.step("list_admissions", arguments))["total_rows"] == 2


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text()
    | st.sampled_from([ADMISSION, ICU_STAY, "2150-03-11", "0001-01-01", "9999-12-31", "yes", "kdigo-aki", 1]),
    lambda inner: st.lists(inner, max_size=3)
    | st.dictionaries(st.sampled_from(["claim", "evidence", "policy", "ref", "absent"]), inner, max_size=3),
    max_leaves=4,
)  # fmt: skip
FUZZED = {t: sorted(a) for t, a in arguments_by_tool(policies=True, shell=False).items() if t != "run_sql"}


@given(st.data())
def test_any_arguments_give_a_step_that_can_be_stored_and_repeated(data):
    first, second = (Episode(CHART, shipped_policies()[:3]) for _ in range(2))
    for tool in data.draw(st.lists(st.sampled_from(sorted(FUZZED)), min_size=5, max_size=5)):
        step = first.step(tool, data.draw(st.dictionaries(st.sampled_from(FUZZED[tool]), VALUES, max_size=3)))
        stored = Step.model_validate_json(step.model_dump_json())
        assert second.step(stored.tool, stored.arguments).result == step.result


def test_calls_from_threads_are_numbered_in_order(episode):
    calls = [("run_sql", {"query": f"select {n}"}) if n % 3 else ("list_admissions", {}) for n in range(45)]
    with ThreadPoolExecutor(8) as pool:
        steps = list(pool.map(lambda call: episode.step(*call), calls))
    assert (
        [body(step)["step"] for step in episode.trace]
        == [step.number for step in episode.trace]
        == [*range(1, 46)]
    )
    assert all(body(step)["rows"] == [[n]] for n, step in enumerate(steps) if n % 3)


def test_the_first_accepted_answer_ends_the_attempt(episode):
    assert "confidence" in error(episode.step("submit_answer", ANSWER | {"confidence": 80}))
    assert episode.answer is None
    assert episode.step("submit_answer", ANSWER).kind == "answer"
    for call in (("submit_answer", ANSWER | {"verdict": "no"}), ("get_lab_timeline", {})):
        assert "has ended" in error(episode.step(*call))
    assert episode.answer.verdict == "yes"


def test_an_answer_is_read_as_models_write_it(episode):
    evidence = [
        "labevents:103",
        {"ref": "", "role": None, "absent": "2"},
        {"ref": "labevents:999", "absent": 0},
    ]
    findings = {"claim": "It rose.", "evidence": evidence, "policy": "kdigo-aki:L1"}
    body(
        episode.step("submit_answer", {"verdict": "Lack of data", "confidence": "0.5", "findings": findings})
    )
    assert (episode.answer.verdict, episode.answer.confidence) == ("lack_of_data", 0.5)
    assert episode.answer.evidence == [
        Evidence(ref="labevents:103"),
        Evidence(absent=2),
        Evidence(ref="labevents:999"),
    ]
    assert episode.answer.findings[0].policy == ("kdigo-aki:L1",)


@pytest.mark.parametrize(
    ("change", "advice"),
    [
        ({"verdict": "maybe"}, "yes, no, lack_of_data, ambiguous"),
        ({"confidence": None}, "Missing argument: confidence"),
        ({"findings": [{"evidence": []}]}, "claim"),
        ({"findings": [{"claim": "c", "evidence": [{"absent": True}]}]}, "step number"),
        ({"findings": [{"claim": "c", "evidence": [{"role": "baseline"}]}]}, "either ref or absent"),
        ({"findings": [{"claim": "c", "evidence": ["labevents:101"] * 101}]}, "the most is 100"),
    ],
)
def test_a_malformed_answer_can_be_corrected(episode, change, advice):
    assert advice in error(episode.step("submit_answer", ANSWER | change))
    assert not episode.step("submit_answer", ANSWER).error


def test_a_resumed_episode_goes_on_as_the_first_would_have():
    chart = make_chart(discharge=[{"note_id": "n", "text": "Stable.\n" * 3000}])
    calls = [
        ("get_note", {"note_id": "n"}),
        ("run_sql", {"query": "select 1"}),
        ("get_note", {"note_id": "none"}),
        ("get_note", {"note_id": "n", "page": 2}),
        ("submit_answer", ANSWER),
    ]
    with Episode(chart) as whole:
        steps = [whole.step(*call) for call in calls]
    assert (steps[0].retrieved, steps[3].retrieved) == ((), ("discharge:n",))
    for made in range(2, len(calls) + 1):
        with Episode(chart) as resumed:
            resumed.resume(steps[:made])
            assert resumed.trace == steps[:made]
            for call in calls[made:]:
                resumed.call(*call)
        assert [(s.result, s.retrieved) for s in resumed.trace] == [(s.result, s.retrieved) for s in steps]
        assert resumed.answer == whole.answer
    with pytest.raises(ValueError, match="Step 2 cannot follow step 0"):
        Episode(chart).resume(steps[1:])


def test_the_way_to_an_episode_loads_no_heavy_library():
    code = "import sys, chartaudit.episode; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "chartaudit.grading.grade" in loaded
    assert not {"pandas", "numpy", "pyarrow", "scipy", "mcp", "duckdb", "httpx"}.intersection(loaded)
