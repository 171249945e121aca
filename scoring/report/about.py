"""What a result rests on: its source, cases, references, systems and versions. None of it is a patient's."""

import platform
from importlib.metadata import version
from typing import Any

from chartaudit.chart.schemas import TABLES
from chartaudit.scenarios.cases import Cohort
from chartaudit.scenarios.catalogue import spec_of
from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.scenarios.policies import load_corpus
from chartaudit.scenarios.spec import UNREAD_RECORD, Spec, spec_digest
from chartaudit.scenarios.stories import definitions_digest
from chartaudit.sources.table_checks import check_tables
from chartaudit.study.cache import installed_digest
from chartaudit.study.files import digest, digest_files
from chartaudit.study.folder import Study
from chartaudit.study.settings import Settings
from chartaudit.study.systems import OUTSIDE_SETTINGS, SystemSettings
from chartaudit.study.views import Narrowed
from scoring.adjudication.references import references_of
from scoring.coverage import PROVISIONAL_BELOW, Coverage, coverage
from scoring.edition import EDITION
from scoring.review.rulings import RULING_ITEM

Json = dict[str, Any]

LIBRARIES = (
    "chartaudit",
    "litellm",
    "dagster",
    "dbt-core",
    "duckdb",
    "pandas",
    "scipy",
    "statsmodels",
    "plotly",
)
PACKAGES = ("chartaudit", "dbt_project", "agents", "scoring")
CODE = (".py", ".sql", ".yaml", ".yml", ".csv")
# Endpoints, commands, paths and other options can name a hospital's machines, or hold a key.
# fmt: off
SETTINGS = {
    "model", "family", "preset", "revision", "tool_mode", "trials", "shell", "policies", "max_turns",
    "max_tokens", "max_seconds", "prices",
}
# fmt: on
OPTIONS = ("temperature", "top_p", "seed", "reasoning_effort", "max_tokens")


def about(evaluation: Evaluation) -> Json:
    study, source, settings = evaluation.study, evaluation.source, evaluation.settings
    references = references_of(evaluation)
    scenarios = {
        spec.id: _scenario(evaluation, spec, cohort) | _coverage(coverage(cohort.cases, references))
        for spec in evaluation.specs
        for cohort in [evaluation.cohorts[spec.id]]
    }
    return {
        "benchmark_edition": EDITION,
        "source": {
            "kind": source.kind,
            "has_notes": source.has_notes,
            "hash": source.fingerprint,
            "tables": {name: {"rows": t.rows, "hash": t.fingerprint} for name, t in source.tables.items()},
            "left_out": [
                # Anything but a table may be a file, which can be named after a patient.
                {
                    "what": one.what if one.what in TABLES else "other records",
                    "reason": one.reason,
                    "rows": one.rows,
                }
                for one in source.left_out
                if not one.kept
            ],
            "oddities": [
                {"table": table, "oddity": oddity, "count": count}
                for table, report in check_tables(study.cache, source).items()
                for oddity, count in report.oddities.items()
                if count
            ],
        },
        **_coverage(coverage(evaluation.cases, references)),
        "narrowed": isinstance(study, Narrowed),
        "provisional_below": PROVISIONAL_BELOW,
        "patients": len({case.subject_id for case in evaluation.cases}),
        "sampling": settings.cases.sampling,
        "split": evaluation.split,
        "target_error": settings.delegation.target_error,
        "per_scenario": settings.cases.per_scenario,
        "scenarios": scenarios,
        "skipped": dict(sorted(evaluation.skipped.items())),
        "unsettled": {row.scenario: row.reason for row in evaluation.coverage.weakened},
        "systems": {name: _system(system) for name, system in settings.systems.items()},
        "panel": {name: _system(member) for name, member in settings.panel.items()},
        "judges": judges_of(settings),
        "versions": {"python": platform.python_version()} | {name: version(name) for name in LIBRARIES},
        "hashes": {
            "code": _code_digest(),
            "corpus": load_corpus(study).digest,
            "cases": digest(sorted(case.case_id for case in evaluation.cases)),
            "references": digest({case_id: found.verdict for case_id, found in references.items()}),
        },
    }


def judges_of(settings: Settings) -> Json:
    return {name: _system(judge) for name, judge in settings.all_judges.items()}


def scenario_hashes(study: Study, spec: Spec) -> Json:
    """The second covers what the spec's does not: the protocol, the criteria and the SQL."""
    definitions = definitions_digest(spec, load_corpus(study).for_scenario(spec.id))
    return {
        "hash": spec_digest(spec),
        "protocol_hash": digest([definitions, digest_files(spec.folder.glob("*.sql"))]),
    }


def _scenario(evaluation: Evaluation, spec: Spec, cohort: Cohort) -> Json:
    asked = spec_of(evaluation.study.scenarios, cohort.cases[0]) if cohort.cases else spec
    published = any(case.published for case in cohort.cases)
    return {
        "shipped": spec.shipped,
        **scenario_hashes(evaluation.study, asked),
        "wanted": cohort.wanted,
        "candidates": cohort.candidates,
        "missing": len(cohort.missing),
        "listed": evaluation.is_listed(spec),
        "published": published,
        "not_comparable": published and bool(spec.decisions),
        "words": {
            "title": spec.title,
            "question": spec.question,
            "cohort": spec.cohort,
            # They follow the local protocol, which is withheld under the published rules.
            "verdicts": {} if published else spec.verdicts,
            "findings": [finding.text for finding in spec.findings],
            "roles": spec.roles,
            "items": {item.id: item.text for item in asked.must_do}
            | {item.id: item.text for item in asked.must_not}
            | {UNREAD_RECORD.id: UNREAD_RECORD.text}
            | RULING_ITEM,
        },
    }


def _coverage(found: Coverage) -> Json:
    return found.model_dump() | {
        name: getattr(found, name) for name in ("referenced", "sparse", "provisional")
    }


def _system(system: SystemSettings) -> Json:
    options = system.model_dump(mode="json")["options"]
    shown = SETTINGS & OUTSIDE_SETTINGS if system.outside else SETTINGS
    return system.model_dump(mode="json", include=shown, exclude_none=True) | {
        **({"system_prompt": "its own, not shown"} if system.system_prompt else {}),
        "options": {name: options[name] for name in OPTIONS if name in options},
        "other_options": len(options.keys() - OPTIONS),
    }


def _code_digest() -> str:
    """The version alone does not tell a checkout from its release."""
    return installed_digest(PACKAGES, CODE)
