"""A prepared study's cases, with all that an episode needs. It runs no rule and reads no source table."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache
from itertools import groupby, islice
from threading import Lock

from isal import igzip, isal_zlib

from chartaudit.chart.chart import Chart
from chartaudit.environment.setups import Setup, setup_for
from chartaudit.episode import Episode
from chartaudit.grading.grade import Grade, grade
from chartaudit.scenarios.catalogue import spec_of
from chartaudit.scenarios.policies import Corpus, load_corpus
from chartaudit.scenarios.spec import unknown
from chartaudit.sources.charts import chart_json
from chartaudit.sources.source import read_source
from chartaudit.study import prepared_files as files
from chartaudit.study.attempts import Attempt, Step
from chartaudit.study.cases import SPLITS, Case, Reference, Split
from chartaudit.study.errors import BadInput, ChartauditError
from chartaudit.study.folder import Study

KEPT_CHARTS = 8
LAZY_BYTES = 3_000_000
"""A smaller chart's tables are parsed as they are read. A larger one's would hold up that call."""


@dataclass(frozen=True)
class ListedCase:
    """A case as an agent may see it. It holds no reference and no key."""

    case_id: str
    scenario: str
    split: Split
    question: str = field(repr=False)


class Prepared:
    """`case` and `reference` give answers away, so nothing that they return may reach an agent."""

    def __init__(self, study: Study) -> None:
        self.study = study
        self._remedy = f"Run `chartaudit prepare --study {study.root}`"
        if not study.store.is_dir():
            raise BadInput(f"There is no study in {study.root}. {self._remedy} to make one.")
        if not (index := files.read_index(study)):
            raise BadInput(f"{study.root} has no cases prepared by this chartaudit. {self._remedy}.")
        now = files.case_inputs(study, study.read_settings())
        if changed := [name for name in now if now[name] != index.inputs.get(name)]:
            raise BadInput(
                f"The cases are out of date, because of a change in {' and '.join(changed)}. {self._remedy}."
            )
        self.restricted = index.restricted
        self._index, self._by_id = index, {case.case_id: case for case in index.cases}
        # Two threads may each fill one of these at once, which only repeats work.
        self._cases_in, self._setup = cache(self._read_cases), cache(self._make_setup)
        self._chart = lru_cache(KEPT_CHARTS)(self._read_chart)
        self._loading: dict[str, Lock] = {}

    def cases(
        self,
        *,
        scenario: str | Sequence[str] | None = None,
        split: str | None = None,
        per_scenario: int | None = None,
    ) -> list[ListedCase]:
        """`per_scenario` takes the first by id. The order of sampling would give their verdicts away."""
        scenarios = [scenario] if isinstance(scenario, str) else scenario or list(self._index.versions)
        mistakes = [unknown("prepared scenario", name, list(self._index.versions)) for name in scenarios]
        mistakes += [unknown("split", split, SPLITS)] if split is not None else []
        if mistake := next(filter(None, mistakes), None):
            raise BadInput(mistake)
        if split and all(case.split != split for case in self._index.cases):
            raise BadInput(f"The study has no case in the {split} split. See cases.split in its settings.")
        if per_scenario is not None and per_scenario < 1:
            raise BadInput("Ask for at least 1 case a scenario.")
        chosen = [c for c in self._index.cases if c.scenario in scenarios and split in (None, c.split)]
        return [
            ListedCase(c.case_id, c.scenario, c.split, c.question)
            for _, of_scenario in groupby(chosen, lambda case: case.scenario)
            for c in islice(of_scenario, per_scenario)
        ]

    def case(self, case_id: str) -> Case:
        return self._cases_in(self._indexed(case_id).scenario)[case_id]

    def chart_digest(self, case_id: str) -> str:
        return self._indexed(case_id).chart

    def chart(self, case_id: str) -> Chart:
        # Threads that each loaded a large chart would each hold a copy.
        with self._loading.setdefault(digest := self.chart_digest(case_id), Lock()):
            return self._chart(digest)

    def setup(self, case_id: str, *, policies: bool = True, shell: bool = False) -> Setup:
        return self._setup(self._indexed(case_id).scenario, policies, shell)

    def reference(self, case_id: str) -> Reference | None:
        """The final one, as in the references table."""
        return self._references.get(case_id)

    def episode(self, case_id: str) -> Episode:
        """One that is not stored."""
        return PreparedEpisode(self, case_id, self.setup(case_id))

    def grade(self, attempt: Attempt) -> Grade | None:
        """None for a stored attempt on a question or a chart that the study no longer has."""
        asked = attempt.question, attempt.chart
        if not (
            found := next((c.case_id for c in self._index.cases if (c.question, c.chart) == asked), None)
        ):
            return None
        setup = self.setup(found, policies=attempt.corpus is not None)
        graded = grade(self.case(found), self.chart(found), attempt.trace, attempt.answer, setup)
        return replace(graded, reference=self.reference(found))

    def _indexed(self, case_id: str) -> files.IndexedCase:
        if not isinstance(case_id, str):
            raise BadInput("Give the case's id, which is case.case_id.")
        if case_id not in self._by_id:
            raise BadInput(f"There is no case {case_id[:80]!r} in this study.")
        return self._by_id[case_id]

    def _read_cases(self, scenario: str) -> dict[str, Case]:
        if not (data := files.cases_entry(self.study, scenario, self._index.versions[scenario]).read()):
            raise self._changed(f"The cases of {scenario} have changed since the study was opened.")
        return {case.case_id: case for case in files.CASES.validate_json(data)}

    def _read_chart(self, digest: str) -> Chart:
        try:
            data = chart_json(self.study.cache, self.study.store, digest)
            return Chart.from_json(data, lazy=len(data) < LAZY_BYTES)
        except (ValueError, EOFError, igzip.BadGzipFile, isal_zlib.error):
            raise self._changed(f"Chart {digest[:12]} is damaged.") from None

    def _make_setup(self, scenario: str, policies: bool, shell: bool) -> Setup:
        if mistake := self._corpus.mistakes.get(scenario):
            raise BadInput(mistake)
        case = next(iter(self._cases_in(scenario).values()))
        spec = spec_of(self.study.scenarios, case)
        return setup_for(
            case, spec, self._corpus, policies=policies, shell=shell, other_notes=self.other_notes
        )

    @cached_property
    def other_notes(self) -> bool:
        """Whether the source has that table."""
        return read_source(self.study.cache).has_other_notes

    @cached_property
    def _corpus(self) -> Corpus:
        return load_corpus(self.study)

    @cached_property
    def _references(self) -> dict[str, Reference]:
        if not (data := files.references_entry(self.study, self.study.read_settings(), self._index).read()):
            raise self._changed(
                "The cases, the panel or the labels have changed, and the references may have."
            )
        return files.REFERENCES.validate_json(data)

    def _changed(self, what: str) -> ChartauditError:
        return ChartauditError(f"{what} {self._remedy}, and open the study again.")


class PreparedEpisode(Episode):
    """It is graded against the study's final reference, and its trace ends with its answer."""

    def __init__(self, prepared: Prepared, case_id: str, setup: Setup) -> None:
        super().__init__(prepared.chart(case_id), setup.policies, shell=setup.shell)
        self.case_id, self._prepared = case_id, prepared
        self._ask(prepared.case(case_id), setup)

    def __repr__(self) -> str:
        return f"<episode of {self.case_id}, {'ended' if self.ended else 'open'}, {len(self.trace)} steps>"

    def grade(self) -> Grade:
        """Of the trace and the answer so far. It gives the reference away."""
        return replace(super().grade(), reference=self._prepared.reference(self.case_id))

    def _keep(self, step: Step) -> None:
        if self.answer is None or (step.kind == "answer" and not step.error):
            super()._keep(step)
