"""Clinicians' rulings on attempts: the sample, the import, the scores and the graders' agreement."""

import json
from collections import Counter
from types import SimpleNamespace

import numpy as np
import pytest

from chartaudit.study.errors import BadInput
from scoring.attempt_scores import scores_of
from scoring.attempt_tables import write_attempt_tables
from scoring.judge.judge_queue import all_judgments
from scoring.partitions import all_partitions
from scoring.review.attempt_sample import Candidate, candidates, draw
from scoring.review.exporting import export_attempts
from scoring.review.grader_agreement import CELLS, MEASURES, Sampled, estimates
from scoring.review.importing import import_review
from scoring.review.labels import all_labels, all_rulings
from scoring.tables import read_table
from tests.support.judge_bench import BLAME, MODEL, SYSTEM, Bench, at_server
from tests.support.judges import judge
from tests.support.model_server import ModelServer
from tests.support.review_pages import content_of


class Round:
    """One attempt, exported."""

    def __init__(self, evaluation, folder):
        self.evaluation, self.back = evaluation, folder / "back.csv"
        among = candidates(evaluation)
        (self.drawn,) = draw(among, 2)
        planned = among[self.drawn.content].planned
        self.pages = export_attempts(evaluation, {self.drawn: planned}, folder / "out.csv")

    def rule(self, *said, version=None):
        rows = (f"{self.drawn.case_id},{version or self.drawn.version},{one}\n" for one in said)
        self.back.write_text("case_id,version,verdict,reviewer\n" + "".join(rows))
        import_review(self.evaluation, [self.back])
        return self.score()

    def score(self):
        (score,) = scores_of(*all_partitions(self.evaluation, [SYSTEM]), all_judgments(self.evaluation))
        return score

    def table(self, name):
        study, partitions = self.evaluation.study, {SYSTEM: all_partitions(self.evaluation, [SYSTEM])}
        write_attempt_tables(study, partitions, all_judgments(self.evaluation), {})
        return read_table(study.tables, name)


def test_a_ruling_overrides_code_and_can_be_corrected_or_disputed(study, tmp_path):
    review = Round(Bench(study, calls=(), answer={"verdict": "yes"}).evaluation(), tmp_path)
    before = review.score()
    assert (review.drawn.stratum, before.figures["trace_defect"]) == ("flagged", True)
    assert len(review.table("shortcuts"))

    sound = review.rule("Sound,R1").figures
    assert [sound[name] for name in ("trace_defect", "defect", "published_defect")] == [False] * 3
    assert review.table("shortcuts").empty
    assert review.table("grader_agreement")[["grader", "grader_only", "agreement"]].values.tolist() == [
        ["code", 1, 0]
    ]

    assert review.rule("unchecked,R2").figures == before.figures
    assert set(review.table("review_rulings")["state"]) == {"disputed"}
    assert review.table("grader_agreement")["attempts"].tolist() == [0]

    corrected = review.rule("unchecked,r1")
    assert corrected.figures["defect_kind"] == "unchecked"
    assert "shown" not in {item.defect_kind for item in corrected.defects}
    assert list(review.table("review_rulings")["state"]) == ["corrected", "current", "current"]
    assert all_labels(study.store) == []


@pytest.mark.parametrize("flags", [True, False])
def test_a_ruling_overrides_the_judge(study, tmp_path, flags):
    bench = Bench(study)
    with ModelServer(judge({BLAME: {"result": "taken", "step": 1}} if flags else {})) as server:
        before = bench.judge(judge=at_server(server)).figures
    review = Round(bench.evaluation(judge=at_server(server)), tmp_path)
    votes = review.table("judge_votes")
    after = review.rule("sound,R1" if flags else "shown,R1").figures
    assert (before["defect"], after["defect"], after["published_defect"]) == (flags, not flags, not flags)
    assert (after["process_score"] > before["process_score"]) == flags
    assert after["process_score"] != before["process_score"]
    assert list(review.table("shortcuts")["graded_by"]) == ([] if flags else ["clinician"])
    assert review.table("judge_votes").equals(votes)
    agreed = review.table("grader_agreement").set_index("grader")["agreement"]
    assert agreed.to_dict() == {"code": flags, "judge": 0, "together": 0}


def test_the_pages_tell_neither_the_system_nor_the_flag(study, tmp_path):
    bench = Bench(study, answer={"summary": f"I am {SYSTEM}, run on {MODEL}."})
    unjudged = Round(bench.evaluation(), tmp_path / "a")
    with ModelServer(judge({BLAME: {"result": "taken", "step": 1}})) as server:
        bench.judge(judge=at_server(server))
    flagged = Round(bench.evaluation(judge=at_server(server)), tmp_path / "b")
    assert (unjudged.drawn.stratum, flagged.drawn.stratum) == ("unflagged", "flagged")
    one, other = (content_of(*(review.pages / "data").iterdir()) for review in (unjudged, flagged))
    assert one == other
    assert one["attempt"]["summary"] == "I am [name], run on [name]."
    texts = [json.dumps(one), *(path.read_text() for path in (tmp_path / "b").rglob("*.*"))]
    assert not any(secret in text for text in texts for secret in (SYSTEM, bench.grades[0].attempt_id))


@pytest.mark.parametrize(
    ("said", "version", "message"),
    [("yes,R1", None, "'yes' is not a ruling"), ("sound,R1", "a0", "exported no attempt")],
)
def test_a_bad_ruling_imports_nothing(study, tmp_path, said, version, message):
    with pytest.raises(BadInput, match=f"row 2: .*{message}.*Nothing was imported"):
        Round(Bench(study).evaluation(), tmp_path).rule(said, version=version)
    assert all_rulings(study.store) == []


def test_the_sample_is_half_flagged_nested_and_in_no_telling_order():
    planned = SimpleNamespace(case=SimpleNamespace(case_id="a"))
    among = {str(number): Candidate(planned, number < 15) for number in range(200)}
    small, large = draw(among, 20), draw(among, 60)
    assert Counter(one.stratum for one in small) == {"flagged": 10, "unflagged": 10}
    assert Counter(one.stratum for one in large) == {"flagged": 15, "unflagged": 45}
    assert set(small) < set(large)
    assert {(one.flagged, one.unflagged) for one in large} == {(15, 185)}
    assert len({one.stratum for one in small[::2]}) == len({one.stratum for one in small[:10]}) == 2


def test_rates_are_weighted_for_the_sampling():
    flagged = Sampled(100, Counter({CELLS["both"]: 8, CELLS["grader_only"]: 2}))
    unflagged = Sampled(900, Counter({CELLS["clinician_only"]: 1, CELLS["neither"]: 9}))
    found = estimates([flagged, unflagged])
    assert [found[name] for name in MEASURES] == pytest.approx([890 / 1000, 80 / 170, 810 / 830, 8 / 10])
    assert estimates([flagged, Sampled(900, Counter())]) == {}


@pytest.mark.parametrize(("flagged", "upheld", "missed"), [(100, 0.9, 0.03), (500, 0.7, 0.15)])
def test_the_intervals_cover_the_truth(monkeypatch, flagged, upheld, missed):
    monkeypatch.setattr("scoring.review.grader_agreement.DRAWS", 2000)
    random, others, covered = np.random.default_rng(1), 1000 - flagged, Counter()
    shares = flagged * upheld, flagged * (1 - upheld), others * missed, others * (1 - missed)
    true = dict(zip(CELLS, shares, strict=True))
    for both, extra in random.binomial(30, [upheld, missed], (400, 2)):
        cells = list(zip(CELLS.values(), (both, 30 - both, extra, 30 - extra), strict=True))
        found = estimates(
            [Sampled(flagged, +Counter(dict(cells[:2]))), Sampled(others, +Counter(dict(cells[2:])))]
        )
        for name, sides in MEASURES.items():
            hits, misses = (sum(true[cell] for cell in side) for side in sides)
            covered[name] += found[f"{name}_low"] <= hits / (hits + misses) <= found[f"{name}_high"]
    assert min(covered.values()) >= 0.92 * 400
