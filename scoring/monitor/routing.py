"""Making the new cases' attempts, and deciding where each case goes."""

from dataclasses import replace
from datetime import UTC, datetime

from agents.paid.spending import Spending
from agents.paid.summary import Summary
from agents.sweep import Planned, load_attempt, sweep
from chartaudit.chart.own_ids import own_ids
from chartaudit.scenarios.rulings import identity
from chartaudit.sources.charts import keep_chart, load_chart
from chartaudit.study.answers import DEFINITE, Answer, Evidence
from chartaudit.study.progress import Progress
from scoring.attempt_scores import AttemptScore, scores_of
from scoring.case_tables import cases_table, with_own_ids_in
from scoring.judge.judge_queue import all_judgments, judge_queues
from scoring.monitor.planning import Monitoring
from scoring.monitor.records import Entry, History, Round, Route, Traits, deciding
from scoring.monitor.standing import Standing, reviewed_verdicts, standing_of
from scoring.monitor.traits import filled_tables, is_mapped
from scoring.monitor.validation import new_validations, plain_rows

CLOSED = {
    "paused": "Acceptance is paused until overdue spot checks are imported.",
    "stopped": "Acceptance has stopped.",
    "not_validated": "No validation supports accepting this system's verdicts in this scenario.",
}
UNFINISHED = "Its attempt or its judgment is not finished. The next run goes on with it."
STALE = "It was attempted before a change, and is not paid for again without --rerun-stale."


def keep_validations(monitoring: Monitoring, systems: list[str]) -> None:
    study = monitoring.paying.study
    with deciding(study):
        history = History(study)
        for system in systems:
            for one in new_validations(history, monitoring.results, system) if monitoring.results else ():
                history.add(one)


def pay(
    monitoring: Monitoring, spending: Spending, progress: Progress, *, rerun_stale: bool
) -> tuple[dict[str, Summary], dict[str, Summary]]:
    """What the systems did, and what the judges did."""
    paying, plans = monitoring.paying, [one.partition.plan for one in monitoring.work]
    for planned in (planned for plan in plans for planned in plan.attempts):
        keep_chart(monitoring.records.study.cache, paying.study.store, planned.chart)
    made = sweep(
        paying.study,
        paying.settings,
        paying.source,
        plans,
        rerun_stale=rerun_stale,
        spending=spending,
        progress=progress,
    )
    for work in monitoring.work:
        # Made anew, since a partition remembers its version.
        work.partition = replace(work.partition)
    judged = [one.partition for one in monitoring.work if one.is_judged]
    queues = judge_queues(paying, judged, rerun_stale=True) if judged else []
    if not any(queue.jobs for queue in queues):
        return made, {}
    # Imported here, so that a run with nothing to judge loads no HTTP library.
    from scoring.judge.running import run_judges

    return made, run_judges(paying, queues, spending=spending, progress=progress)


def decide(monitoring: Monitoring) -> list[Round]:
    """Keeps each case's route. The standing is asked again, since checks may have come in meanwhile."""
    study, settings = monitoring.paying.study, monitoring.paying.settings.monitor
    now, rounds = datetime.now(UTC), []
    for work in monitoring.work:
        system, scenario, plan = work.partition.plan.system, work.scenario, work.partition.plan
        scores = scores_of(work.partition, all_judgments(monitoring.paying))
        with deciding(study):
            history, reviewed = History(study), reviewed_verdicts(study)
            standing = standing_of(history, system, scenario, work.terms, reviewed, settings.return_days)
            shown = cases_table([planned.case for planned in plan.attempts])
            if monitoring.records.settings.data.adapted:
                shown = with_own_ids_in(shown, monitoring.records.study.cache)
            entries = []
            for planned, score, ids in zip(plan.attempts, scores, plain_rows(shown), strict=True):
                route, reason = route_of(score, standing, judged=bool(monitoring.paying.settings.all_judges))
                if route == "accept" and history.is_drawn(score.case_id, settings.spot_check_share):
                    route, reason = "spot_check", "It was drawn at random from the accepted."
                entry = Entry(
                    **{name: ids[name] for name in ("case_id", "subject_id", "hadm_id", "parameters")},
                    identity=identity(planned.setup.spec, planned.case.parameters),
                    ended=work.ended[score.case_id],
                    attempt_id=score.attempt_id,
                    route=route,
                    reason=reason,
                    traits=None,
                )
                entries.append(
                    entry
                    if reason in (UNFINISHED, STALE)
                    else _with_answer(entry, monitoring, planned, score)
                )
            earlier = {entry for one in history.rounds if one.system == system for entry in one.entries}
            if entries := [entry for entry in entries if entry not in earlier]:
                about = {"system": system, "scenario": scenario, "terms": work.terms, "entries": entries}
                rounds.append(Round.model_validate(about | {"time": now, "share": settings.spot_check_share}))
                history.add(rounds[-1])
    return rounds


def route_of(score: AttemptScore, standing: Standing, *, judged: bool) -> tuple[Route, str]:
    """The validation counted defects as errors, so leaving them out can only lower their share."""
    if score.status == "failed":
        return "review", STALE if score.stop_reason == "stale" else UNFINISHED
    if standing.state != "accepting" or not standing.validation:
        return "review", CLOSED[standing.state]
    if score.verdict not in DEFINITE:
        return "review", "It gave no yes or no."
    if (score.confidence or 0) < (threshold := standing.validation.threshold or 0):
        return "review", f"Its confidence is under {threshold:g}."
    if defect := score.figures["defect"]:
        return "review", "Its route has a defect."
    if defect is None:
        return "review", UNFINISHED if judged and score.figures[
            "unjudged"
        ] else "Its route is not wholly graded."
    return "accept", "The validation supports it."


def _with_answer(entry: Entry, monitoring: Monitoring, planned: Planned, score: AttemptScore) -> Entry:
    study, cache = monitoring.paying.study, monitoring.records.study.cache
    traits = Traits(
        verdict=score.verdict,
        confidence=score.confidence,
        diligent=score.verdict is not None and score.figures["trace_defect"] is False,
        tables=filled_tables(load_chart(cache, study.store, planned.chart), planned.case.parameters),
        mapped=is_mapped(planned.case.rule_reason),
    )
    answer = attempt.answer if (attempt := load_attempt(study, planned)) else None
    texts = {
        "summary": answer.summary if answer else "",
        "evidence": _findings(answer) if answer else "",
        "defects": "\n".join(item.title or item.item for item in score.defects),
    }
    own = own_ids(cache, texts.values())
    return entry.model_copy(update={"traits": traits} | {name: own(text) for name, text in texts.items()})


def _findings(answer: Answer) -> str:
    def cited(one: Evidence) -> str:
        return f"{one.ref or f'nothing found at step {one.absent}'}{f': “{one.quote}”' if one.quote else ''}"

    return "\n".join(
        f"{f.claim} [{'; '.join(map(cited, f.evidence)) or 'no citation'}]" for f in answer.findings
    )
