"""Trying a user's scenario on its own cases, before they join everyone else's."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from chartaudit.scenarios.case_checks import check_cases
from chartaudit.scenarios.cases import cohort_of
from chartaudit.scenarios.criteria import hidden_thresholds
from chartaudit.scenarios.folder import PROTOCOL, SPEC, Mistakes
from chartaudit.scenarios.policies import Corpus
from chartaudit.scenarios.spec import Spec, spec_digest, unknown
from chartaudit.sources.charts import cut_charts, load_chart
from chartaudit.sources.source import Source
from chartaudit.study.cache import cached
from chartaudit.study.cases import Case
from chartaudit.study.folder import Study
from chartaudit.study.settings import CaseSettings

MAX_EVIDENCE = 100


def vet_policies(spec: Spec, corpus: Corpus) -> None:
    """An agent must be able to read every document that governs the scenario, and every threshold."""
    if spec.id in corpus.mistakes:
        raise Mistakes([corpus.mistakes[spec.id]])
    served = {policy.id: policy.text for policy in corpus.for_scenario(spec.id)}
    hint = f"Your own documents are {PROTOCOL} there, and those in the study's policies/{spec.id}."
    strangers = filter(None, (unknown("policy", name, list(served), few=True) for name in spec.policies))
    mistakes = [f"{spec.folder}: {message} {hint}" for message in strangers]
    if not mistakes:
        governing = {name: served[name] for name in spec.policies}
        mistakes = [*hidden_thresholds(spec.folder, governing), *_unfounded_overturners(spec, governing)]
    if mistakes:
        raise Mistakes(mistakes)


def _unfounded_overturners(spec: Spec, governing: Mapping[str, str]) -> Iterator[str]:
    for overturner in spec.overturners:
        texts = [text for name, text in governing.items() if overturner.standard in ("", name)]
        wording = " ".join(overturner.wording.split())
        if not any(wording in " ".join(text.split()) for text in texts):
            yield (
                f"{spec.folder / SPEC}: The overturner {overturner.id} quotes {wording!r}, but "
                f"{overturner.standard or 'the governing policy'} does not say so. No agent could know it."
            )


def vet_cases(study: Study, source: Source, spec: Spec, settings: CaseSettings) -> None:
    cohort = cohort_of(study, source, spec, settings)
    inputs = (source.fingerprint, spec_digest(spec), spec.based_on, cohort.model_dump_json())
    entry = cached(study.cache / "vetted" / spec.id, __name__, inputs)
    if found := entry.get(lambda: "\n".join(_case_mistakes(study, source, spec, cohort.cases)).encode()):
        raise Mistakes([f"{spec.folder}: {mistake}" for mistake in found.decode().splitlines()])


def _case_mistakes(study: Study, source: Source, spec: Spec, cases: tuple[Case, ...]) -> list[str]:
    mistakes = [
        f"The story {case.story} is {case.reference.verdict}, "
        f"but the rule settles it as {case.rule_verdict}. {case.rule_reason}"
        for case in cases
        if case.settled and case.reference and case.reference.source == "planted"
        if case.reference.verdict != case.rule_verdict
    ]
    given = {name.partition("/")[0] for case in cases for name in case.key.row_sets}
    mistakes += [
        f"The rule gives the row set {name}, which the spec lacks." for name in given - set(spec.row_sets)
    ]
    # A check on rows that never exist would flag every answer. A copy's are known to exist.
    if cases and not given and not spec.based_on:
        mistakes += [f"The rule gives no rows for the row set {name}." for name in spec.row_sets]
    if any(len(case.key.evidence) > MAX_EVIDENCE for case in cases):
        mistakes.append(f"The rule gives a case more than {MAX_EVIDENCE} refs as evidence.")
    mistakes = mistakes or list(check_cases(study.cache, study.scenarios, cases).failures)
    return mistakes or _stray_refs(study.cache, study.store, source, cases)


def _stray_refs(cache: Path, store: Path, source: Source, cases: tuple[Case, ...]) -> list[str]:
    charts = cut_charts(cache, source, {case.subject_id for case in cases})
    for case in cases:
        refs = [e.ref for e in case.key.evidence if e.ref] + [
            r for rs in case.key.row_sets.values() for r in rs
        ]
        chart = load_chart(cache, store, charts[case.subject_id], lazy=True) if refs else None
        if stray := [ref for ref in refs if chart and not chart.row(ref)]:
            return [f"The rule names {stray[0]} for case {case.case_id}, whose chart has no such row."]
    return []
