import pytest

from chartaudit.environment.setups import setup_for
from chartaudit.episode import Episode
from chartaudit.grading.grade import grade
from chartaudit.scenarios.policies import load_corpus
from chartaudit.scenarios.spec import load_specs
from chartaudit.study.cases import Reference
from tests.support.charts import sample_chart
from tests.support.sweeps import make_cases

CITED = [{"claim": "It rose.", "evidence": ["labevents:103"], "policy": ["kdigo-aki:L1"]}]
CREATININE = ("get_lab_timeline", {"lab_name": "creatinine"})
YES = ("submit_answer", {"verdict": "yes", "confidence": 1, "findings": CITED})


def ended(study, *calls, reference="yes"):
    (case,) = make_cases(study, 1)
    key = case.key.model_copy(update={"row_sets": {"in_window": ("labevents:103",)}})
    reference = reference and Reference(verdict=reference, source="rule")
    case = case.model_copy(update={"key": key, "reference": reference})
    setup = setup_for(case, load_specs()[case.scenario], load_corpus(study))
    with Episode.open(case, sample_chart(), setup) as episode:
        for call in calls:
            episode.call(*call)
    return episode, case, setup


def test_an_episode_asks_its_case_and_is_graded_as_its_record_is(study):
    episode, case, setup = ended(study, CREATININE, YES)
    assert (episode.question, "read_policy" in {tool.name for tool in episode.tools}) == (case.question, True)
    assert "The policy tools" in episode.instructions
    graded = episode.grade()
    assert graded == grade(case, sample_chart(), episode.trace, episode.answer, setup)
    assert [cited.status for cited in graded.cited] == ["valid"]
    assert graded.counts["cited_governing_documents"] == 1
    assert "injury-from-codes" not in graded.defects


def test_the_same_answer_has_a_defect_if_its_row_never_came_back(study):
    graded = ended(study, YES)[0].grade()
    assert graded.correct
    assert "injury-from-codes" in graded.defects


@pytest.mark.parametrize(
    ("calls", "reference", "correct"),
    [([YES], "no", False), ([YES], None, None), ([], "yes", False), ([], None, None)],
)
def test_no_answer_is_wrong_and_no_reference_is_unknown(study, calls, reference, correct):
    assert ended(study, *calls, reference=reference)[0].grade().correct is correct


def test_a_chart_alone_cannot_be_graded():
    with pytest.raises(ValueError, match=r"Episode\.open"):
        Episode(sample_chart()).grade()
