"""Studies built as far as their cases and charts, by the pipeline's own functions."""

from dataclasses import replace
from functools import cached_property, lru_cache

import yaml

from agents.systems.scripted_route import follow
from chartaudit.environment.setups import Setup
from chartaudit.episode import Episode
from chartaudit.scenarios.cases import cohort_of
from chartaudit.scenarios.rulings import read_rulings, read_verdicts
from chartaudit.scenarios.sources import load_source
from chartaudit.scenarios.spec import load_specs
from chartaudit.sources.charts import cut_charts, load_chart
from chartaudit.study.folder import Study
from chartaudit.study.settings import Settings
from dbt_project.project import PROJECT, shared_models
from dbt_project.rules import build_rules
from dbt_project.runner import Warehouse


def concepts_with_unit_tests():
    """Every concept, each with the unit tests that it has."""
    tests = yaml.safe_load((PROJECT / "models/concepts/unit_tests.yml").read_text())["unit_tests"]
    names = [name for name, model in shared_models().items() if model.path.parent.name == "concepts"]
    return [replace(shared_models()[n], boundaries=[t for t in tests if t["model"] == n]) for n in names]


class BuiltStudy:
    def __init__(self, root, specs, mimic=(), **settings):
        self.study = Study.open(root)
        asked = Settings(data={"mimic": mimic}, **settings)
        self.source = load_source(self.study, asked, specs)
        # dbt's unit tests do not depend on the data, so they run once, beside the synthetic hospital.
        self.results = []
        tested = {} if mimic or settings else {"boundaries": True, "also": concepts_with_unit_tests()}
        build_rules(self.study, self.source, specs, asked.cases, self.results.append, **tested)
        self.cases = {
            spec.id: cohort_of(self.study, self.source, spec, asked.cases).cases
            for spec in specs
            if not spec.lacks(self.source)
        }
        patients = {case.subject_id for cases in self.cases.values() for case in cases}
        self._charts = cut_charts(self.study.cache, self.source, patients)

    @cached_property
    def chart(self):
        return lru_cache(40)(self._load)

    def _load(self, subject_id):
        return load_chart(self.study.cache, self.study.store, self._charts[subject_id], lazy=True)

    def query(self, sql):
        with Warehouse(self.study.cache).connect() as warehouse:
            return warehouse.sql(sql).fetchall()

    def candidates(self, spec):
        columns = ", ".join(f"{name}::varchar" for name in spec.parameters)
        rows = self.query(f"select {columns} from {spec.slug}__candidates")
        return [dict(zip(spec.parameters, row, strict=True)) for row in rows]

    def ruling(self, scenario, **parameters):
        """The rule's ruling on the one candidate that has these parameters, sampled or not."""
        spec = load_specs()[scenario]
        rulings = read_rulings(self.study.cache, spec, read_verdicts(self.study.cache, spec)).values()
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
        return {item: defect.reason for item, defect in episode.grade().broken.items()}, episode
