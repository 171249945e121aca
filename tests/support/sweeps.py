"""Small invented cases, and sweeps over them."""

from agents.sweep import load_attempt, plan, sweep
from chartaudit.chart.chart import Chart
from chartaudit.sources.charts import index_charts
from chartaudit.sources.source import Source
from chartaudit.study.cases import AnswerKey, Case
from chartaudit.study.settings import Settings
from tests.support.charts import ADMISSION, SUBJECT, sample_chart, save_chart

OPEN = Source(kind="synthetic", tables={})
RESTRICTED = Source(kind="restricted", tables={})
PATIENTS = 5


def save_index(study, charts):
    index_charts(study.cache, OPEN, charts)


def make_cases(study, count, scenario="post-ct-aki"):
    """Cases that each ask their own question, of a few patients whose charts are saved in the study."""
    tables = sample_chart().tables
    subjects = range(SUBJECT, SUBJECT + min(count, PATIENTS))
    charts = {subject: save_chart(study, Chart(subject, tables)) for subject in subjects}
    save_index(study, charts)
    return [
        Case(
            case_id=f"{scenario}-{number}",
            scenario=scenario,
            parameters={"hadm_id": str(ADMISSION), "number": str(number)},
            subject_id=subjects[number % PATIENTS],
            hadm_id=ADMISSION,
            split="dev",
            question=f"Invented question {number}",
            rule_verdict="yes",
            rule_reason="Invented.",
            settled=True,
            reference=None,
            key=AnswerKey(evidence=(), absences=(), row_sets={}, audit_start=None, audit_end=None),
        )
        for number in range(count)
    ]


def scripted(url, **more):
    """The settings of a system that calls a scripted server."""
    return {"model": "openai/scripted", "api_base": url, "shell": False} | more


class Sweep:
    """Plans and runs these systems at once. `summary` and `attempts` are the first system's."""

    def __init__(self, study, cases, systems, *, source=OPEN, rerun_stale=False, **settings):
        settings = Settings.model_validate({"systems": systems, **settings})
        self.plans = [plan(study, settings, source, name, cases) for name in systems]
        self.summaries = sweep(study, settings, source, self.plans, rerun_stale=rerun_stale)
        self.summary = self.summaries[self.plans[0].system]
        self.attempts = [load_attempt(study, planned) for planned in self.plans[0].attempts]

    @property
    def counts(self):
        names = ("done", "reused", "failed", "pending", "stale")
        return {name: getattr(self.summary, name) for name in names if getattr(self.summary, name)}

    @property
    def endings(self):
        return [
            attempt and (attempt.outcome.status, attempt.outcome.stop_reason) for attempt in self.attempts
        ]
