"""Scripted investigators of varied skill, which make the traces and mistakes that a report has to show."""

import random
from dataclasses import dataclass, replace
from functools import cache

from agents.systems.built_in import codes_only, oracle
from agents.systems.scripted_route import follow
from chartaudit.chart.refs import table_of
from chartaudit.environment.setups import setup_for
from chartaudit.episode import Episode
from chartaudit.scenarios.catalogue import spec_of
from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.scenarios.policies import load_corpus
from chartaudit.sources.charts import chart_digests, load_chart
from chartaudit.study.answers import DEFINITE, VERDICTS
from chartaudit.study.folder import Study
from tests.support.model_server import call, calls

HOSTILE = "</script><img src=x onerror=window.broken=1><a href='x'>%{x}</a>&lt;"
LABS = ("creatinine", "potassium", "sodium", "hemoglobin", "lactate", "glucose", "platelet", "bicarbonate")
LOOKS = (
    *((tool, {}) for tool in ("get_patient_demographics", "list_admissions", "get_data_availability")),
    *((tool, {}) for tool in ("list_notes", "list_icu_stays", "list_ed_visits", "get_diagnosis_history")),
    *((tool, {}) for tool in ("get_medication_prescribed", "get_medication_administered", "list_orders")),
    *((tool, {}) for tool in ("get_vitals_timeline", "get_procedures", "get_imaging_studies")),
    *(("get_lab_timeline", {"lab_name": lab}) for lab in LABS),
)


@dataclass(frozen=True)
class Skill:
    """Each but `looks` is a probability."""

    right: float = 1
    from_codes: float = 0
    wrong_row: float = 0
    """That of citing another row in the place of one that has a role."""
    invents: float = 0
    """That of citing a row and a policy line that do not exist."""
    commits: float = 0
    """That of answering yes or no where it should abstain."""
    looks: int = 3
    """The calls that it makes beside those that it needs."""
    says: str = ""
    """Added to its words."""


class _Writer(Episode):
    """Rewrites a route's one finding as a claim for each citation, with policy lines."""

    def step(self, tool, arguments):
        return super().step(tool, self.rewrite(arguments) if tool == "submit_answer" else arguments)


def investigate(case, chart, setup, skill, chance):
    """Returns the episode, ended."""
    spec = setup.spec
    route = oracle(chart, case, spec)
    truth = route.verdict
    verdict = truth if chance.random() < skill.right else chance.choice(VERDICTS)
    if verdict not in DEFINITE and chance.random() < skill.commits:
        verdict = chance.choice(DEFINITE)
    if chance.random() < skill.from_codes:
        route = codes_only(chart, case, spec)
    elif chance.random() < skill.wrong_row:
        route = replace(route, cites=tuple(_another(chart, case, evidence) for evidence in route.cites))
    confidence = round(
        chance.uniform(0.7 if verdict == truth else 0.4, 0.99 if verdict == truth else 0.92), 2
    )
    route = replace(route, verdict=verdict, confidence=confidence, summary=route.summary + skill.says)
    protocol = next(policy for policy in setup.policies if policy.id == spec.policies[-1])
    rules = [number for number, line in enumerate(protocol.lines, 1) if len(line) > 60]
    invents = chance.random() < skill.invents

    def rewrite(answer):
        cited = [evidence for finding in answer.get("findings", ()) for evidence in finding["evidence"]]
        findings = [
            {
                "claim": f"Scripted: this is the {evidence.get('role', 'empty search')}.{skill.says}",
                "evidence": [evidence],
                "policy": [f"{protocol.id}:L{chance.choice(rules)}"] if place < 2 else [],
            }
            for place, evidence in enumerate(cited)
        ]
        if invents:
            evidence = [{"ref": f"labevents:0{skill.says}", "role": "context", "quote": skill.says or None}]
            findings.append(
                {"claim": "Scripted: invented.", "evidence": evidence, "policy": [f"x{skill.says}:L1"]}
            )
        return answer | {"findings": findings}

    with _Writer.open(case, chart, setup) as episode:
        episode.rewrite = rewrite
        episode.call("read_policy", {"doc": protocol.id})
        for look in chance.sample(LOOKS, skill.looks):
            episode.call(*look)
        if skill.says:
            episode.call("search_notes", {"keyword": skill.says})
        follow(episode, case, spec, route)
    return episode


def _another(chart, case, evidence):
    """The last row of the same item that the key does not name."""
    row = chart.row(evidence.ref) if evidence.ref else None
    if not row or "itemid" not in row:
        return evidence
    named = {ref for refs in case.key.row_sets.values() for ref in refs}
    others = [
        r for r in chart.grouped(table_of(evidence.ref), "itemid")[row["itemid"]] if r["ref"] not in named
    ]
    return evidence.model_copy(update={"ref": others[-1]["ref"]}) if others else evidence


def evaluation_of(root):
    study = Study.open(root)
    return Evaluation(study, study.read_settings())


def contestants(root, skills):
    """A script for the model server that plays each model in `skills`, on the cases of this study."""
    evaluation = evaluation_of(root)
    study = evaluation.study
    cases, charts = (
        {case.question: case for case in evaluation.cases},
        chart_digests(study.cache, evaluation.source),
    )
    corpus = load_corpus(study)

    @cache
    def trace(model, question):
        case = cases[question]
        chart, setup = (
            load_chart(study.cache, study.store, charts[case.subject_id]),
            setup_for(case, spec_of(study.scenarios, case), corpus),
        )
        chance = random.Random(model + case.case_id)
        episode = investigate(case, chart, setup, skills[model], chance)
        return [(step.tool, step.arguments) for step in episode.trace]

    def script(request):
        *looks, answer = trace(request.body["model"], request.question)
        return call(*answer) if request.turn else calls(*looks)

    return script
