"""The cases of a period, from a reading of the source that is kept apart from the validation's."""

import calendar
import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from chartaudit.chart.database import connect, parquet
from chartaudit.chart.schemas import TABLES
from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.scenarios.rulings import identity, rulings_sql
from chartaudit.scenarios.spec import Spec
from chartaudit.scenarios.stories import planted_in
from chartaudit.sources.source import table_file
from chartaudit.sources.table_checks import check_tables
from chartaudit.study.cases import PARAMETER_TYPES
from chartaudit.study.errors import BadInput
from chartaudit.study.folder import Study
from chartaudit.study.progress import Progress
from chartaudit.study.settings import Settings
from chartaudit.study.views import Monitored
from dbt_project.adapting import prepare_source
from dbt_project.rules import build_rules

DATE = re.compile(r"(\d{4})[-/](\d\d?)(?:[-/](\d\d?))?", re.ASCII)


class Period(NamedTuple):
    first: date
    last: date

    def holds(self, day: date) -> bool:
        return self.first <= day <= self.last


def period_of(first: str, last: str) -> Period:
    """Both ends are included. A month stands for all of its days."""
    period = Period(_days(first).first, _days(last).last)
    if period.first > period.last:
        raise BadInput(f"The period ends on {period.last}, before it begins on {period.first}.", public=True)
    return period


def _days(text: str) -> Period:
    with suppress(ValueError):
        if found := DATE.fullmatch(text.strip()):
            year, month = int(found[1]), int(found[2])
            days = [int(found[3])] * 2 if found[3] else [1, calendar.monthrange(year, month)[1]]
            return Period(*(date(year, month, day) for day in days))
    raise BadInput(
        f"{text[:40]!r} is not a date such as 2026-03-31, or a month such as 2026-03.", public=True
    )


def read_new_records(
    study: Study, settings: Settings, scenarios: Sequence[str], progress: Progress
) -> Evaluation:
    """The source as it is now, with these scenarios' rulings. Its sample means nothing."""
    view, data, cases = Monitored(study.root), settings.data, settings.cases
    view.cache.mkdir(exist_ok=True)
    if settings.monitor.data:
        data = data.model_copy(update={str(data.kind): settings.monitor.data})
    chosen: dict[str, object] = {"scenarios": tuple(scenarios), "twins": False, "split": "both"}
    # Every case of a period is monitored.
    chosen["rule_on_all"] = True
    if not data.folders:
        # The synthetic hospital has only the validation's patients, so it gets as many again.
        chosen["per_scenario"] = 2 * cases.per_scenario
    settings = settings.model_copy(update={"data": data, "cases": cases.model_copy(update=chosen)})
    evaluation = Evaluation(view, settings)
    prepare_source(view, settings, evaluation.selected, progress)
    if failures := [
        f for report in check_tables(view.cache, evaluation.source).values() for f in report.failures
    ]:
        raise BadInput(f"The data failed its checks. {' '.join(failures)}", public=True)
    build_rules(
        view, evaluation.source, evaluation.supported, settings.cases, lambda one: progress(one.model)
    )
    return evaluation


def ends_of(evaluation: Evaluation, spec: Spec) -> dict[str, date | None]:
    """The day on which each candidate's care ended, by identity. None while it goes on, or is not known."""
    cache, names = evaluation.study.cache, spec.parameters
    ends = [f"ruled.{name}" for name in names if PARAMETER_TYPES[name] == "TIMESTAMP"]
    if "hadm_id" in names:
        tables, key = ["admissions"], "hadm_id"
    elif "stay_id" in names:
        tables, key = ["icustays", "edstays"], "stay_id"
    else:
        tables, key = ["admissions"], "subject_id"
    stays = " union all ".join(
        f"select subject_id, {key} as id, {TABLES[name].end} as ended from {parquet(table_file(cache, name))}"
        for name in tables
    )
    if ends and key == "subject_id":
        ended = f"greatest({', '.join(ends)})"
    else:
        ended = f"if(stays.ended is null, null, greatest({', '.join(['stays.ended', *ends])}))"
    if key == "subject_id":
        # A question about a whole patient waits for their latest stay. An old one may just lack its end.
        in_hospital = f"""select subject_id from {parquet(table_file(cache, "admissions"))}
            group by subject_id having arg_max_null(dischtime, admittime) is null"""
        ended = f"if(ruled.subject_id in ({in_hospital}), null, {ended})"
    with connect() as database:
        rows = database.execute(
            f"""select identity, max({ended})::date from {rulings_sql(cache, spec)} as ruled
            left join ({stays}) as stays on stays.subject_id = ruled.subject_id and stays.id = ruled.{key}
            semi join {parquet(table_file(cache, "patients"))} as known on known.subject_id = ruled.subject_id
            group by identity"""
        ).fetchall()
    # The rest of a synthetic chart was not written to be audited.
    planted = planted_in(cache, spec) if evaluation.source.kind == "synthetic" else []
    told = {identity(spec, case.parameters) for case in planted}
    return {name: day for name, day in rows if name in told or not told}
