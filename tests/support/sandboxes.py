"""Fixtures that run a test on each sandbox backend."""

import os
from functools import cache

import pytest

from chartaudit.environment.sandbox import landlock, run

probe = cache(run.probe)


@pytest.fixture(params=["bubblewrap", "landlock", pytest.param("landlock-1", marks=pytest.mark.slow)])
def backend(request, monkeypatch):
    """`landlock-1` uses only what the first kernel with Landlock had."""
    yield from only(request.param, monkeypatch)


@pytest.fixture
def bubblewrap(monkeypatch):
    yield from only("bubblewrap", monkeypatch)


def only(name, monkeypatch):
    chosen = name.removesuffix("-1")
    if problem := probe(chosen):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(problem)
    if name != chosen:
        monkeypatch.setattr(landlock, "version", lambda: 1)
    monkeypatch.setattr(run, "probe", lambda other: None if other == chosen else "left out of this test")
    run.find_backend.cache_clear()
    yield chosen
    run.find_backend.cache_clear()
