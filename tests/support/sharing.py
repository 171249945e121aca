"""Costly things that are made once in a run of the tests, whichever worker first needs them."""

import pickle

from filelock import FileLock


def made_once(folder, name, make):
    with FileLock(folder / f"{name}.lock"):
        if not (path := folder / f"{name}.pickle").exists():
            path.write_bytes(pickle.dumps(make()))
    return pickle.loads(path.read_bytes())


def is_used(session, fixture):
    """By any of the selected tests."""
    return any(fixture in item.fixturenames for item in session.items)
