"""Sweeps: planning which attempts a study needs, making them, and reading them back."""

from agents.paid.summary import Summary
from agents.sweep.estimating import Estimate, estimate
from agents.sweep.harnesses import preflight
from agents.sweep.planning import plan
from agents.sweep.reading import attempts_token, cost_usd, find_attempts, load_attempt
from agents.sweep.running import sweep
from chartaudit.planned import Plan, Planned

__all__ = [
    "Estimate",
    "Plan",
    "Planned",
    "Summary",
    "attempts_token",
    "cost_usd",
    "estimate",
    "find_attempts",
    "load_attempt",
    "plan",
    "preflight",
    "sweep",
]
