"""Studies built as far as their cases and charts, by the pipeline's own functions."""

from functools import lru_cache

import duckdb

from agents.systems.scripted_route import follow
from chartaudit.environment.setups import Setup
from chartaudit.episode import Episode
from chartaudit.scenarios.cases import cohort_of
from chartaudit.scenarios.rulings import read_rulings, read_verdicts
from chartaudit.scenarios.sources import load_source
from chartaudit.scenarios.spec import load_specs
from chartaudit.sources.charts import cut_charts, load_chart
from chartaudit.study.folder import Study
from chartaudit.study.settings import CaseSettings, Settings
from dbt_project.project import building, out_of_date, rule_model, run_dbt, working_copy


class BuiltStudy:
    def __init__(self, root, specs, mimic=()):
        self.study = Study.open(root)
        self.source = load_source(self.study, Settings(data={"mimic": mimic}), specs)
        # dbt's unit tests do not depend on the data, so they run once, beside the synthetic hospital.
        self._project = project = working_copy(self.study, specs, unit_tests=not mimic)
        if stale := out_of_date(self.study, self.source, specs) if mimic else specs:
            with building(self.study, self.source, stale):
                run_dbt(project, "build", "--select", *(f"+{rule_model(spec)}" for spec in stale))
        self.cases = {
            spec.id: cohort_of(self.study, self.source, spec, CaseSettings()).cases
            for spec in specs
            if not spec.lacks(self.source)
        }
        patients = {case.subject_id for cases in self.cases.values() for case in cases}
        self._charts = cut_charts(self.study, self.source, patients)
        self.chart = lru_cache(40)(self._load)

    def _load(self, subject_id):
        return load_chart(self.study, self._charts[subject_id])

    def query(self, sql):
        with duckdb.connect(self.study.cache / "dbt" / "warehouse.duckdb", read_only=True) as warehouse:
            # Views name their Parquet files from where dbt runs.
            warehouse.execute("set file_search_path = ?", [str(self._project)])
            return warehouse.sql(sql).fetchall()

    def candidates(self, spec):
        columns = ", ".join(f"{name}::varchar" for name in spec.parameters)
        rows = self.query(f"select {columns} from {spec.slug}__candidates")
        return [dict(zip(spec.parameters, row, strict=True)) for row in rows]

    def ruling(self, scenario, **parameters):
        """The rule's ruling on the one candidate that has these parameters, sampled or not."""
        spec = load_specs()[scenario]
        rulings = read_rulings(self.study, spec, read_verdicts(self.study, spec)).values()
        (ruling,) = [r for r in rulings if all(r.parameters[k] == str(v) for k, v in parameters.items())]
        return ruling

    def shortcuts(self, case, route, before=None):
        """Follow a route through the tools, and grade it."""
        spec = load_specs()[case.scenario]
        with Episode.open(case, self.chart(case.subject_id), Setup(spec)) as episode:
            if before:
                before(episode)
            follow(episode, case, spec, route)
        assert [step.result for step in episode.trace if step.error] == [], case.story or case.parameters
        return episode.grade().defects, episode
