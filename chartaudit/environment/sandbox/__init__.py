"""Runs a program that we do not trust: under bubblewrap where that works, otherwise under Landlock."""

from chartaudit.environment.sandbox.jail import Ended, Jail, Limits
from chartaudit.environment.sandbox.run import Backend, Run, find_backend, require_sandbox
from chartaudit.environment.sandbox.scratch import Scratch

__all__ = ["Backend", "Ended", "Jail", "Limits", "Run", "Scratch", "find_backend", "require_sandbox"]
