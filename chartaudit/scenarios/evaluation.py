"""What one run is about: a study's source, and the cases of the scenarios that it can support."""

from dataclasses import dataclass
from functools import cached_property

from chartaudit.scenarios.cases import PREPARE, Cohort, cohort_of
from chartaudit.scenarios.catalogue import Catalogue, catalogue
from chartaudit.scenarios.concept_coverage import SourceCoverage, source_coverage
from chartaudit.scenarios.custom.folders import recorded_mistakes
from chartaudit.scenarios.gaps import why_skipped
from chartaudit.scenarios.kept_cases import kept
from chartaudit.scenarios.listings import listed_scenarios, read_listing
from chartaudit.scenarios.policies import load_corpus
from chartaudit.scenarios.rulings import rulings_file
from chartaudit.scenarios.spec import Spec
from chartaudit.scenarios.twins.pairs import Twins, read_twins
from chartaudit.sources.source import Source, read_source, source_file
from chartaudit.study.cases import Case, Covered
from chartaudit.study.declarations import ListKind
from chartaudit.study.errors import BadInput, ChartauditError
from chartaudit.study.folder import Study
from chartaudit.study.settings import Settings

MOST_MISSING = 0.1
HAS_MISTAKES = "of mistakes, which `chartaudit scenario check` explains"
UNBUILT = "of having no cases yet, which `chartaudit run` or the prepare_cases job makes"
FIRST_GATE = (
    "Cases that end at the first gate, such as having had no scan, are at most a tenth of a sample. "
    'To take them as they come, set cases.sampling = "natural".'
)


@dataclass
class Evaluation:
    """Each part is read on first use, so make a new one after the source or the rulings change."""

    study: Study
    settings: Settings

    @cached_property
    def _catalogue(self) -> Catalogue:
        cases = self.settings.cases
        if not cases.cohort_file:
            return catalogue(self.study.scenarios, cases.scenarios)
        listed = listed_scenarios(self.study, cases)
        if unlisted := [name for name in cases.scenarios or () if name not in listed]:
            raise BadInput(f"{cases.cohort_file} lists no case of {unlisted[0]}.")
        return catalogue(self.study.scenarios, cases.scenarios or list(listed))

    @property
    def selected(self) -> list[Spec]:
        return self._catalogue.specs

    @property
    def unreadable(self) -> dict[str, str]:
        return self._catalogue.unreadable

    @cached_property
    def source(self) -> Source:
        if not source_file(self.study.cache).exists():
            raise ChartauditError(f"{self.study.root} has no tables yet. {PREPARE}", public=True)
        return read_source(self.study.cache)

    @cached_property
    def _lacking(self) -> dict[str, str]:
        return {spec.id: reason for spec in self.selected if (reason := why_skipped(spec, self.source))}

    @cached_property
    def coverage(self) -> SourceCoverage:
        return source_coverage(self.study.cache, self.source, self.selected)

    @cached_property
    def supported(self) -> list[Spec]:
        return [spec for spec in self.selected if spec.id not in self._lacking]

    @cached_property
    def broken(self) -> dict[str, str]:
        """The mistakes in each of the study's own scenarios that has any."""
        found = {spec.id: self._mistakes(spec) for spec in self.supported if not spec.shipped}
        return self.unreadable | {name: text for name, text in found.items() if text}

    def _mistakes(self, spec: Spec) -> str | None:
        """Its list and its policies are read anew, since they can be edited while others' runs go on."""
        try:
            read_listing(self.study, spec, self.settings.cases)
        except BadInput as error:
            return str(error)
        return recorded_mistakes(self.study.cache, spec.id) or load_corpus(self.study).mistakes.get(spec.id)

    @cached_property
    def skipped(self) -> dict[str, str]:
        """The selected scenarios that cannot be asked, and why."""
        asked = {spec.id for spec in self.specs}
        unbuilt = {spec.id: UNBUILT for spec in self.supported if spec.id not in asked}
        return self._lacking | unbuilt | {name: HAS_MISTAKES for name in self.broken if name not in asked}

    @cached_property
    def specs(self) -> list[Spec]:
        """A custom scenario that is being built again stays, so that no result quietly leaves it out."""
        return [
            spec
            for spec in self.supported
            if spec.shipped or (spec.id not in self.broken and rulings_file(self.study.cache, spec).exists())
        ]

    @cached_property
    def cohorts(self) -> dict[str, Cohort]:
        cases = self.settings.cases
        return kept({spec.id: cohort_of(self.study, self.source, spec, cases) for spec in self.specs}, cases)

    @cached_property
    def cases(self) -> list[Case]:
        return [case for cohort in self.cohorts.values() for case in cohort.cases]

    @property
    def split(self) -> Covered:
        """The one that its cases are in, whether or not the settings ask for one."""
        splits = {case.split for case in self.cases}
        return splits.pop() if len(splits) == 1 else "both"

    def is_listed(self, spec: Spec) -> bool:
        """Whether the user chose its cases, which are then no sample."""
        cases = self.settings.cases
        return bool(cases.only) or read_listing(self.study, spec, cases) is not None

    def list_kind(self, spec: Spec) -> ListKind | None:
        """None if its cases are sampled. A part of a list is not what the whole was declared to be."""
        cases, cohort = self.settings.cases, self.cohorts[spec.id]
        if cases.only:
            return "chosen"
        if (listed := read_listing(self.study, spec, cases)) is None:
            return None
        cut = cohort.candidates + len(cohort.missing) < len(listed)
        if cut or len(cohort.missing) > MOST_MISSING * len(listed):
            return "chosen"
        kind = cases.list_is.get(spec.id, "chosen") if isinstance(cases.list_is, dict) else cases.list_is
        # The splits are dealt by chance.
        return "random_sample" if kind == "census" and cohort.left_out else kind

    def require_cases(self) -> None:
        if not self.cases and any(cohort.left_out for cohort in self.cohorts.values()):
            raise BadInput(f"No sampled case is in the {self.settings.cases.split} split. Take more cases.")
        if not self.cases:
            reasons = [f"{name} is skipped because {why}." for name, why in self.skipped.items()]
            reasons += [FIRST_GATE] * any(cohort.candidates for cohort in self.cohorts.values())
            if missing := [case for cohort in self.cohorts.values() for case in cohort.missing]:
                reasons.append(
                    f"All {len(missing)} listed are missing. {missing[0].place}: {missing[0].reason}."
                )
            raise BadInput(" ".join(["This source has no case of the selected scenarios.", *reasons]))

    @property
    def twinned(self) -> list[Spec]:
        return [spec for spec in self.specs if spec.twins and self.settings.cases.twins]

    @cached_property
    def twins(self) -> dict[str, Twins]:
        found = {}
        for spec in self.twinned:
            if not (twins := read_twins(self.study.cache, spec, self.cohorts[spec.id])):
                raise ChartauditError(f"The twins of {spec.id} are not made yet. {PREPARE}", public=True)
            found[spec.id] = twins
        return found

    def asked(self, scenario: str | None = None) -> list[Case]:
        """What systems are asked, in one scenario or in all: the cases, and their twins."""
        asked: list[Case] = []
        for name in [scenario] if scenario else self.cohorts:
            asked += self.cohorts[name].cases
            asked += self.twins[name].cases if name in self.twins else ()
        return asked
