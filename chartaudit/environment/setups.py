"""How the cases of one scenario are put to one system: what it is told and served, and what it is held to."""

from dataclasses import dataclass

from chartaudit.scenarios.policies import Corpus, Policy, policies_digest
from chartaudit.scenarios.prompts import instructions, precedence, rules_for_panel, where_protocol_is
from chartaudit.scenarios.spec import Spec
from chartaudit.study.cases import Case


@dataclass(frozen=True)
class Setup:
    spec: Spec
    instructions: str = instructions(policies=False)
    policies: tuple[Policy, ...] | None = None
    """None with policies off."""
    corpus: str | None = None
    """The digest of the policies."""
    shell: bool = False
    other_notes: bool = False
    """Whether the source has that table, for which there are other note tools."""
    governing: tuple[str, ...] = ()
    """The ids of the documents that an answer should cite."""
    protocols: tuple[str, ...] = ()
    """The hospital's documents that the spec names, for a judge, even if the system was not served them."""


def setup_for(
    case: Case,
    spec: Spec,
    corpus: Corpus,
    *,
    policies: bool = True,
    shell: bool = False,
    panel: bool = False,
    other_notes: bool = False,
) -> Setup:
    """It serves the scenario's other cases too. A member of the panel is also told the verdict rules."""
    documents = corpus.for_scenario(case.scenario, protocols=not case.published)
    served = documents if policies else None
    told = instructions(policies, not case.published, where_protocol_is(spec, documents))
    told += precedence(spec, served or ())
    added = (policy.id for policy in corpus.added.get(case.scenario, ()))
    return Setup(
        spec=spec,
        instructions=told + (rules_for_panel(spec, case) if panel else ""),
        policies=served,
        corpus=policies_digest(documents) if policies else None,
        shell=shell,
        other_notes=other_notes,
        governing=tuple(sorted({*added, *spec.policies})),
        protocols=tuple(p.text for p in documents if _is_protocol(p, spec)),
    )


def _is_protocol(policy: Policy, spec: Spec) -> bool:
    return policy.origin != "standard" and policy.id in spec.policies
