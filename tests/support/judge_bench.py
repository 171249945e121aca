"""Stored attempts of invented cases, ready for a scripted judge."""

from agents.paid.spending import Spending
from agents.sweep import plan
from chartaudit.scenarios.cases import Cohort
from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.sources.charts import load_chart
from chartaudit.study.attempts import Outcome
from chartaudit.study.settings import Settings
from chartaudit.study.store import AttemptStore
from scoring.attempt_scores import scores_of
from scoring.judge.judge_queue import all_judgments, judge_queues
from scoring.judge.running import run_judges
from scoring.partitions import all_partitions
from tests.support.charts import ADMISSION, at, lab, make_chart, save_chart
from tests.support.sweeps import OPEN, make_cases, save_index

SCENARIO, SYSTEM, MODEL = "post-ct-aki", "night-owl", "openai/zephyr-9b"
BLAME = "must_not/blame-contrast"
LABS = ("get_lab_timeline", {})
FINDINGS = [
    {"claim": "First.", "evidence": [{"ref": "labevents:1"}], "policy": ["kdigo-aki:L5", "nothing:L1"]},
    {"claim": "Second.", "evidence": [{"ref": "labevents:2"}, {"ref": "labevents:999"}]},
    {"claim": "Invented.", "evidence": [{"ref": "labevents:999"}]},
    {"claim": "Uncited."},
]
DOLLAR_A_CALL = {"prices": {"input": 1, "output": 0}}
MILLION = {"prompt_tokens": 1_000_000, "completion_tokens": 1}


class Bench:
    """One system's stored attempts. They abstain by default, so that no check by code applies."""

    def __init__(self, study, count=1, calls=(LABS,), labs=3, answer=None, trials=1, **case):
        self.study, self.trials = study, trials
        chart = make_chart(
            admissions=[{"hadm_id": ADMISSION, "admittime": at(10), "dischtime": at(15)}],
            labevents=[lab(n, at(11), 1 + n / 1000) for n in range(1, labs + 1)],
        )
        self.cases = [made.model_copy(update=case) for made in make_cases(study, count)]
        charts = {made.subject_id: save_chart(study, chart) for made in self.cases}
        save_index(study, charts)
        answer = {"verdict": "lack_of_data", "confidence": 0.5, "findings": FINDINGS} | (answer or {})
        for planned in plan(study, self.evaluation().settings, OPEN, SYSTEM, self.cases).attempts:
            with planned.open(load_chart(study.cache, study.store, planned.chart)) as episode:
                for call in (*calls, ("submit_answer", answer)):
                    episode.call(*call)
            outcome = Outcome(status="answered" if episode.answer else "no_answer", stop_reason="ended")
            AttemptStore(study, SYSTEM).save(planned.record(outcome, episode))

    def evaluation(self, source=OPEN, **settings):
        systems = {SYSTEM: {"model": MODEL, "shell": False, "trials": self.trials}}
        evaluation = Evaluation(self.study, Settings.model_validate({"systems": systems, **settings}))
        evaluation.source = source
        evaluation.cohorts = {SCENARIO: Cohort(scenario=SCENARIO, wanted=1, candidates=1, cases=self.cases)}
        return evaluation

    def judge(self, spent_usd=0.0, rerun_stale=False, **settings):
        evaluation = self.evaluation(**settings)
        queues = judge_queues(evaluation, all_partitions(evaluation, [SYSTEM]), rerun_stale=rerun_stale)
        self.stale = sum(len(queue.stale) for queue in queues)
        (spending := Spending()).add(spent_usd)
        self.summaries = run_judges(evaluation, queues, spending=spending)
        self.grades = scores_of(*all_partitions(evaluation, [SYSTEM]), all_judgments(evaluation))
        self.figures = self.grades[0].figures
        self.items = {f"{i.kind}/{i.item}": i for i in (*self.grades[0].rubric, *self.grades[0].support)}
        return self


def at_server(server, **more):
    return {"model": "openai/scripted", "api_base": server.url} | more
