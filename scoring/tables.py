"""The result tables, as Parquet in the study's tables folder."""

from collections.abc import Iterable, Mapping, Sequence
from operator import attrgetter
from typing import Any

import pandas as pd

from chartaudit.scenarios.cases import Cohort
from chartaudit.scenarios.spec import load_specs
from chartaudit.study.cases import Case, Reference
from chartaudit.study.errors import ChartauditError
from chartaudit.study.files import digest, replacing
from chartaudit.study.folder import Study
from scoring.grades import Grade, Item
from scoring.judge.agreement import agreement_rows, tally_rows, vote_rows

TEXT, WHOLE, REAL, FLAG = "string", "Int64", "Float64", "boolean"
CASES = {
    **dict.fromkeys(("case_id", "scenario"), TEXT),
    **dict.fromkeys(("subject_id", "hadm_id"), WHOLE),
    **dict.fromkeys(("parameters", "rule_verdict", "rule_reason"), TEXT),
    "settled": FLAG,
    **dict.fromkeys(("story", "twin_of", "twin_kind", "task_id"), TEXT),
    "comparable": FLAG,
}
MISSING = dict.fromkeys(("scenario", "place", "task_id", "reason"), TEXT)
REFERENCES = dict.fromkeys(("case_id", "verdict", "source"), TEXT) | {"provisional": FLAG}
ATTEMPTS = {
    **dict.fromkeys(("attempt_id", "system", "scenario", "case_id"), TEXT),
    "trial": WHOLE,
    **dict.fromkeys(("status", "stop_reason", "verdict"), TEXT),
    "confidence": REAL,
    "reference": TEXT,
    **dict.fromkeys(("correct", "trace_defect", "defect", "unjudged"), FLAG),
    **dict.fromkeys(("typed_calls", "sql_calls", "shell_calls", "policy_calls"), WHOLE),
    "cost_usd": REAL,
    **dict.fromkeys(("corpus", "twin_kind"), TEXT),
    **dict.fromkeys(("working_seconds", "process_score", "judge_cost_usd"), REAL),
    **dict.fromkeys(
        ("turns", "input_tokens", "cache_read_tokens", "cache_write_tokens", "output_tokens"), WHOLE
    ),
    **dict.fromkeys(("claims", "cited_claims", "supported_claims"), WHOLE),
    **dict.fromkeys(("cited_refs", "existing_refs", "retrieved_refs"), WHOLE),
    **dict.fromkeys(("quotes", "found_quotes", "valid_citations"), WHOLE),
    **dict.fromkeys(("required_tables", "read_tables", "decisive_rows", "seen_decisive_rows"), WHOLE),
    **dict.fromkeys(("required_findings", "addressed_findings"), WHOLE),
    **dict.fromkeys(("policy_citations", "resolved_policy_citations", "supported_policy_citations"), WHOLE),
    **dict.fromkeys(("cited_documents", "governing_documents", "cited_governing_documents"), WHOLE),
}
ITEM = dict.fromkeys(("attempt_id", "system", "scenario", "item"), TEXT)
SHORTCUTS = ITEM | {"graded_by": TEXT, "step": WHOLE, "reason": TEXT}
RUBRIC = ITEM | {"kind": TEXT, "weight": WHOLE, "result": TEXT} | SHORTCUTS
SUPPORT = ITEM | {"kind": TEXT, "result": TEXT, "step": WHOLE, "reason": TEXT}
JUDGE_AGREEMENT = {
    **dict.fromkeys(("kind", "scenario", "item"), TEXT),
    **dict.fromkeys(("judges", "questions", "split"), WHOLE),
    **dict.fromkeys(("unanimity", "pair_agreement", "fleiss_kappa"), REAL),
}
JUDGE_VOTES = {
    **dict.fromkeys(("judge", "system", "kind"), TEXT),
    **dict.fromkeys(("votes", "met", "decided", "with_majority"), WHOLE),
}
JUDGE_TALLIES = dict.fromkeys(("kind", "scenario", "item", "votes"), TEXT) | {"split": FLAG, "count": WHOLE}
BY_SYSTEM = ("attempts", "shortcuts", "rubric", "support", "judge_votes", "judge_tallies")


def cases_table(cases: Sequence[Case]) -> pd.DataFrame:
    def row(case: Case) -> dict[str, Any]:
        return dict(case) | {
            "parameters": ", ".join(f"{name}={value}" for name, value in case.parameters.items()),
            "comparable": not load_specs()[case.scenario].decisions if case.published else None,
        }

    return frame(map(row, cases), CASES)


def missing_table(cohorts: Iterable[Cohort]) -> pd.DataFrame:
    return frame(({"scenario": c.scenario, **dict(case)} for c in cohorts for case in c.missing), MISSING)


def references_table(references: Mapping[str, Reference]) -> pd.DataFrame:
    return frame(({"case_id": case_id, **dict(found)} for case_id, found in references.items()), REFERENCES)


def system_tables(grades: Sequence[Grade], judges: Sequence[str]) -> dict[str, pd.DataFrame]:
    """Those of BY_SYSTEM. They need no reference, and no other system."""
    return {
        "attempts": frame((grade._asdict() | grade.figures for grade in grades), ATTEMPTS),
        "shortcuts": _items_frame(grades, [grade.shortcuts for grade in grades], SHORTCUTS),
        "rubric": _items_frame(grades, [grade.rubric for grade in grades], RUBRIC),
        "support": _items_frame(grades, [grade.support for grade in grades], SUPPORT),
        "judge_votes": frame(vote_rows(grades, judges), JUDGE_VOTES),
        "judge_tallies": frame(tally_rows(grades), JUDGE_TALLIES),
    }


def grade_tables(
    joined: Mapping[str, pd.DataFrame], references: Mapping[str, str]
) -> dict[str, pd.DataFrame]:
    """The study's own, from all systems' rows and each case's reference verdict."""
    made = dict(joined)
    attempts, tallies = made["attempts"], made.pop("judge_tallies")
    reference = attempts["case_id"].map(references).astype("string")
    right = (attempts["verdict"] == reference).fillna(False).astype("boolean")
    correct = right.where(reference.notna() & (attempts["status"] != "failed"))
    return made | {
        "attempts": attempts.assign(reference=reference, correct=correct),
        "judge_agreement": frame(agreement_rows(tallies.to_dict("records")), JUDGE_AGREEMENT),
    }


def _items_frame(
    grades: Sequence[Grade], items: Sequence[Sequence[Item]], columns: Mapping[str, str]
) -> pd.DataFrame:
    """By column, since a large study has half a million rows."""

    def values(name: str) -> list[Any]:
        value = attrgetter(name)
        if name in Item._fields:
            return [value(item) for own in items for item in own]
        return [value(grade) for grade, own in zip(grades, items, strict=True) for _ in own]

    return pd.DataFrame({name: pd.Series(values(name), dtype=t) for name, t in columns.items()})


def frame(rows: Iterable[Mapping[str, Any]], columns: Mapping[str, str]) -> pd.DataFrame:
    listed = list(rows)
    return pd.DataFrame(
        {name: pd.Series([r.get(name) for r in listed], dtype=t) for name, t in columns.items()}
    )


def write_table(study: Study, name: str, table: pd.DataFrame) -> None:
    with replacing(study.tables / f"{name}.parquet") as scratch:
        table.to_parquet(scratch, index=False)


def read_table(study: Study, name: str) -> pd.DataFrame:
    if not (path := study.tables / f"{name}.parquet").exists():
        raise ChartauditError(f"{study.root} has no {name} table yet. Run `chartaudit run` first.")
    return pd.read_parquet(path)


def table_digest(study: Study, name: str) -> str | None:
    path = study.tables / f"{name}.parquet"
    return digest(path.read_bytes()) if path.exists() else None
