"""What a process loads once, so that the runs which are forked from it need not. None of it is a study's."""

import gc

import dagster._cli.api  # noqa: F401

import orchestration.definitions  # noqa: F401
from agents.models.litellm_setup import load_litellm
from chartaudit.scenarios.spec import load_specs

load_litellm()
load_specs()
# A collection in a run would otherwise copy every page that it shares.
gc.freeze()
