"""Finding a system's harness, and checking it before any spend."""

from agents.models.privacy import Privacy
from agents.paid.runner import require_price
from agents.systems.harness import Harness, System
from chartaudit.sources.source import Source
from chartaudit.study.errors import BadInput, quoting_no_record
from chartaudit.study.folder import Study
from chartaudit.study.settings import Settings
from chartaudit.study.systems import BUILT_IN_SYSTEMS


@quoting_no_record()
def harness_for(study: Study, settings: Settings, source: Source, name: str) -> Harness:
    if name not in settings.paid:
        raise BadInput(f"There is no system {name!r}. The systems are: {', '.join(settings.system_names)}.")
    system = System(name, settings.paid[name], study, Privacy.of(settings, source))
    # Imported here, so that a run of built-in systems loads no HTTP or MCP library.
    if system.settings.is_program:
        from agents.systems.command import CommandHarness

        return CommandHarness(system)
    from agents.systems.tool_loop import ToolLoop

    return ToolLoop(system)


def preflight(study: Study, settings: Settings, source: Source, system: str) -> None:
    """Raise BadInput for whatever can be known to be wrong with a system. Calls no model."""
    if system not in (*BUILT_IN_SYSTEMS, *settings.outside):
        checked_harness(study, settings, source, system)


@quoting_no_record()
def checked_harness(study: Study, settings: Settings, source: Source, name: str) -> Harness:
    harness = harness_for(study, settings, source, name)
    system = settings.paid[name]
    harness.preflight()
    if not harness.metered and (system.max_attempt_usd or settings.budget.max_run_usd):
        raise BadInput(
            f"{name}: a dollar cap cannot be enforced, because this system does not report its usage."
        )
    require_price(name, system, settings.budget)
    if system.shell:
        from chartaudit.environment.sandbox import require_sandbox

        require_sandbox()
    return harness
