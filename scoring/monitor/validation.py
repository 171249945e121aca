"""Keeping what the study's results say of a system, as the validation that monitoring rests on."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from chartaudit.sources.charts import load_chart
from chartaudit.study.attempts import Attempt
from chartaudit.study.errors import ChartauditError
from chartaudit.study.files import digest
from chartaudit.study.folder import Study
from chartaudit.study.store import attempt_ids, attempt_stores
from scoring.monitor.records import History, Traits, Validation
from scoring.monitor.terms import terms_of
from scoring.monitor.traits import filled_tables, is_mapped
from scoring.report.about import Json
from scoring.report.export import as_records

Results = tuple[Json, dict[str, pd.DataFrame]]
"""As last reported."""


def new_validations(history: History, results: Results, system: str) -> list[Validation]:
    """Those that are not kept yet. Unfinished results replace nothing."""
    about, tables = results
    attempts, found = tables["attempts"], []
    attempts = attempts[(attempts["system"] == system) & attempts["twin_kind"].isna()]
    reasons = tables["cases"].set_index("case_id")["rule_reason"]
    rulings = tables["delegation"][tables["delegation"]["system"] == system]
    for scenario, rows in attempts.groupby("scenario"):
        ruling, hashes = rulings[rulings["scenario"] == scenario], about["scenarios"][scenario]
        if ruling.empty or (rows["status"] == "failed").any() or ruling["result"].eq("not_yet_judged").any():
            continue
        if "protocol_hash" not in hashes:
            raise ChartauditError(
                "An earlier chartaudit made the results. Run `chartaudit run`.", public=True
            )
        rows = rows[rows["trial"] == 1]
        made_from = [hashes["hash"], hashes["protocol_hash"], about["judges"], list(rows["attempt_id"])]
        evidence = digest([digest(as_records(ruling)), made_from])
        kept = [one for one in history.validations if (one.system, one.scenario) == (system, scenario)]
        if kept and kept[-1].evidence == evidence:
            continue
        (said,), traits = plain_rows(ruling), []
        for row, attempt in zip(plain_rows(rows), _stored(history.study, rows["attempt_id"]), strict=True):
            chart = load_chart(history.study.cache, history.study.store, attempt.chart)
            traits.append(
                Traits(
                    verdict=row["verdict"],
                    confidence=row["confidence"],
                    diligent=row["verdict"] is not None and row["trace_defect"] is False,
                    tables=filled_tables(chart, attempt.parameters),
                    mapped=is_mapped(reasons[row["case_id"]]),
                )
            )
        found.append(
            Validation(
                system=system,
                scenario=str(scenario),
                terms=terms_of(system, attempt.model_dump(), hashes, about["judges"]),
                evidence=evidence,
                obstacle=None
                if said["recommended"]
                else f"{said['summary']} {said['to_change'] or ''}".strip(),
                target=said["target"],
                threshold=said["threshold"],
                cases=tuple(rows["case_id"]),
                traits=tuple(traits),
            )
        )
    return found


def plain_rows(table: pd.DataFrame) -> list[dict[Any, Any]]:
    return table.astype(object).where(table.notna(), None).to_dict("records")


def _stored(study: Study, ids: Iterable[str]) -> Iterable[Attempt]:
    """Under whatever name each was made."""
    stores = {name: store for store in attempt_stores(study) for name in attempt_ids(store.finished)}
    for name in ids:
        if not (attempt := name in stores and stores[name].load(name)):
            raise ChartauditError(
                f"Attempt {name} is in the results, and is not stored. Run `chartaudit run`."
            )
        yield attempt
