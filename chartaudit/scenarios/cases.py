"""A scenario's cases: sampled from its rulings, planted in the synthetic hospital, or listed by the user."""

import hmac
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from chartaudit.scenarios.gaps import unsettled
from chartaudit.scenarios.listings import (
    Listed,
    Missing,
    follows_published_rules,
    read_listing,
    split_by_source,
)
from chartaudit.scenarios.pools import count_candidates, is_pooled, sample_of_pool
from chartaudit.scenarios.prompts import render_question
from chartaudit.scenarios.rulings import (
    Parameters,
    Ruling,
    identity,
    pool_ruled,
    read_gated,
    read_rulings,
    read_verdicts,
    rulings_version,
)
from chartaudit.scenarios.salt import secret_salt
from chartaudit.scenarios.sampling import sample
from chartaudit.scenarios.spec import Spec, spec_digest
from chartaudit.scenarios.splits import deal, split_of
from chartaudit.scenarios.stories import lent_patients, planted_in, stories_hold
from chartaudit.sources.source import Source
from chartaudit.study.answers import Frozen, Verdict
from chartaudit.study.cache import cached
from chartaudit.study.cases import AnswerKey, Case, Reference, ReferenceSource, Split
from chartaudit.study.errors import ChartauditError
from chartaudit.study.folder import Study
from chartaudit.study.settings import CaseSettings
from chartaudit.synthetic.planted import Planted, all_planted, read_manifest

OPEN_SALT = "open data"
PREPARE = "Run `chartaudit run` first, or the prepare_cases job."


class Cohort(Frozen):
    scenario: str
    wanted: int
    candidates: int
    cases: tuple[Case, ...]
    missing: tuple[Missing, ...] = ()
    left_out: int = 0
    """The sampled cases that are in the other split, or that `run --case` did not name."""


def given_cases(study: Study, source: Source, spec: Spec, settings: CaseSettings) -> list[Parameters]:
    """The planted and the listed cases, which the rule must decide whether or not it would select them."""
    planted = planted_in(study.cache, spec) if source.kind == "synthetic" else []
    listed, _ = split_by_source(study.cache, read_listing(study, spec, settings) or [])
    given = (*(case.parameters for case in planted), *(case.parameters for case in listed))
    return list(
        {identity(spec, case): {name: case[name] for name in spec.parameters} for case in given}.values()
    )


def cohort_of(study: Study, source: Source, spec: Spec, settings: CaseSettings) -> Cohort:
    """The scenario's cases under these settings, from the cache where nothing has changed."""
    rulings, pooled = rulings_version(study.cache, spec), is_pooled(study, source, spec, settings)
    if rulings is None or pooled != (pool_ruled(study.cache, spec) is not None):
        raise ChartauditError(f"The rule of {spec.id} has not been built. {PREPARE}", public=True)
    salt = _salt_of(study, source)
    planted = planted_in(study.cache, spec) if source.kind == "synthetic" else []
    trusted = bool(planted) and stories_hold(spec, study)
    listed = read_listing(study, spec, settings)
    if listed is not None and "per_scenario" in settings.model_fields_set:
        listed = listed[: settings.per_scenario]
    published = follows_published_rules(study, spec, settings)
    given = [[case.model_dump_json() for case in cases] for cases in (planted, listed or ())]
    sampling = [settings.per_scenario, settings.sampling, listed is None, published, trusted]
    dealt = deal(all_planted(study.cache)) if source.kind == "synthetic" else {}
    path = study.cache / "cases" / f"{spec.id}.json"
    entry = cached(
        path,
        __name__,
        rulings,
        spec_digest(spec),
        salt,
        source.findings,
        source.carries,
        sampling,
        given,
        list(dealt.items()),
    )
    if data := entry.read():
        return Cohort.model_validate_json(data)

    stories = {identity(spec, case.parameters): case for case in planted}
    present, missing = split_by_source(study.cache, listed or [])
    rows = {identity(spec, case.parameters): case for case in present}
    if listed is None:
        wanted = settings.per_scenario
        if stories:
            # They were cast in an order that keeps the mix of verdicts, and pairs whole.
            chosen = list(stories)[:wanted]
            if (candidates := len(chosen)) < wanted:
                raise ChartauditError(f"{spec.id} has only {candidates} patients yet. {PREPARE}", public=True)
        elif pooled:
            if (drawn := sample_of_pool(study.cache, spec, settings)) is None:
                raise ChartauditError(f"{spec.id} has too few rulings yet. {PREPARE}", public=True)
            chosen, candidates = drawn, count_candidates(study.cache, spec)
        else:
            verdicts = read_verdicts(study.cache, spec, lent_patients(study.cache) if dealt else None)
            gated = read_gated(study.cache, spec)
            chosen = sample(verdicts, wanted, stratified=settings.sampling == "stratified", gated=gated)
            candidates = len(verdicts)
    else:
        chosen, wanted, candidates = list(rows), len(rows), len(rows)
    told = stories if trusted else {}
    cases = [
        _case(
            spec, source, _case_id(spec, name, salt), ruling, told.get(name), rows.get(name), published, dealt
        )
        for name, ruling in unsettled(
            study.cache, spec, source, read_rulings(study.cache, spec, chosen)
        ).items()
    ]
    if len(cases) < len(chosen):
        raise ChartauditError(f"The rule of {spec.id} was built for other cases. {PREPARE}", public=True)
    cases = _with_siblings(cases, planted, [_case_id(spec, name, salt) for name in stories])
    # By id, since the order of sampling follows the verdicts.
    cases.sort(key=lambda case: case.case_id)
    cohort = Cohort(
        scenario=spec.id, wanted=wanted, candidates=candidates, cases=tuple(cases), missing=tuple(missing)
    )
    entry.write(cohort.model_dump_json().encode())
    return cohort


def cases_among(
    study: Study, source: Source, spec: Spec, settings: CaseSettings, identities: Collection[str]
) -> list[Case]:
    """These candidates, as a sample would hold them, but with no list's labels."""
    salt, published = _salt_of(study, source), follows_published_rules(study, spec, settings)
    synthetic = source.kind == "synthetic"
    planted = planted_in(study.cache, spec) if synthetic and stories_hold(spec, study) else []
    told = {identity(spec, case.parameters): case for case in planted}
    dealt = deal(all_planted(study.cache)) if synthetic else {}
    rulings = unsettled(study.cache, spec, source, read_rulings(study.cache, spec, identities))
    return [
        _case(spec, source, _case_id(spec, name, salt), ruling, told.get(name), None, published, dealt)
        for name, ruling in rulings.items()
    ]


def _case(
    spec: Spec,
    source: Source,
    case_id: str,
    ruling: Ruling,
    planted: Planted | None,
    listed: Listed | None,
    published: bool,
    dealt: Mapping[int, Split],
) -> Case:
    verdicts: dict[ReferenceSource, Verdict | None] = {"imported": listed.label if listed else None}
    # Stories and rules follow the local protocol, which an agent under the published rules cannot read.
    if not published:
        verdicts["planted"] = planted.verdict if planted else None
        verdicts["rule"] = ruling.verdict if ruling.settled else None
    references = (Reference(verdict=verdict, source=name) for name, verdict in verdicts.items() if verdict)
    return Case(
        case_id=case_id,
        scenario=spec.id,
        parameters=ruling.parameters,
        subject_id=ruling.subject_id,
        hadm_id=_admission(ruling.parameters),
        split=split_of(ruling.subject_id, dealt),
        question=render_question(spec, ruling.parameters, source.has_notes),
        rule_verdict=ruling.verdict,
        rule_reason=ruling.reason,
        settled=ruling.settled,
        story=planted.story if planted else None,
        complications=planted.complications if planted else (),
        task_id=listed.task_id if listed else None,
        published=published,
        reference=next(references, None),
        key=_with_story(ruling, planted) if planted else ruling.key,
    )


def _with_siblings(cases: Sequence[Case], planted: Sequence[Planted], ids: Sequence[str]) -> list[Case]:
    """`ids` are those of the planted cases. A sibling that was not sampled is not named."""
    sampled = {case.case_id for case in cases}
    siblings = {
        case_id: ids[one.sibling_of]
        for case_id, one in zip(ids, planted, strict=True)
        if one.sibling_of is not None and one.sibling_of < len(ids) and ids[one.sibling_of] in sampled
    }
    return [case.model_copy(update={"sibling_of": siblings.get(case.case_id)}) for case in cases]


def _admission(parameters: Mapping[str, str]) -> int | None:
    return int(parameters["hadm_id"]) if "hadm_id" in parameters else None


def _with_story(ruling: Ruling, planted: Planted) -> AnswerKey:
    """The rule's key, with what only the story knows."""
    marked = {evidence.ref for evidence in planted.evidence}
    evidence = (*planted.evidence, *(row for row in ruling.key.evidence if row.ref not in marked))
    # What the rule missed may be in a note, which is why the story's verdict differs.
    absences = ruling.key.absences if ruling.verdict == planted.verdict else ()
    return ruling.key.model_copy(
        update={
            "evidence": evidence,
            "absences": tuple(sorted({*absences, *planted.absences})),
            "suggested": planted.suggested,
            "obvious": planted.obvious,
        }
    )


def _case_id(spec: Spec, name: str, salt: str) -> str:
    return f"{spec.id}-{hmac.digest(salt.encode(), name.encode(), 'sha256').hex()[:12]}"


def _salt_of(study: Study, source: Source) -> str:
    return secret_salt(study.cache, study.store) if source.restricted else _open_salt(study.cache, source)


def _open_salt(cache: Path, source: Source) -> str:
    """Other seeds and difficulties have other charts under the same parameters, so they get other ids."""
    if source.kind != "synthetic":
        return OPEN_SALT
    made = read_manifest(cache).settings
    return f"synthetic/{made.seed}/{made.difficulty}"
