"""Which tests share a worker, and in what order they start, so that all workers end together."""

COSTLY_FIXTURES = ("overturned", "full_run", "site", "demo_run", "contested", "reseeded", "llama_url")
LONG_FOLDERS = ("orchestration", "dbt_project", "stored", "benchmarks", "examples")
ORDER = ("test_concepts_page", *COSTLY_FIXTURES, "first_run", *LONG_FOLDERS, "others", "hospital")
"""The first builds `hospital`. The last are many and short, and by then no worker must wait for it."""


def group_of(item):
    """Tests of one group go to one worker, so that what they share is built once."""
    if costly := next((name for name in COSTLY_FIXTURES if name in item.fixturenames), None):
        return costly
    if "demo" in item.fixturenames:
        return "demo_run"
    # No study can be run for a fixture while a browser is open, and that group has its own by then.
    if "browser" in item.fixturenames:
        return "contested"
    # All workers share `hospital`. Its tests go by scenario, so that each chart is loaded once.
    if "hospital" in item.fixturenames and "spec" in item.fixturenames:
        return item.callspec.params["spec"].slug
    if item.get_closest_marker("slow") or item.get_closest_marker("demo"):
        # The slow tests of that study are too many for one worker, so each builds its own.
        return item.path.stem if "first_run" in item.fixturenames else None
    return "first_run" if "first_run" in item.fixturenames else item.path.stem


def place_of(item):
    """Tests start in the order of this number."""
    folder = item.nodeid.split("/")[1]
    last = "hospital" if {"hospital", "survey"} & set(item.fixturenames) else "others"
    return next(ORDER.index(name) for name in (group_of(item), folder, last) if name in ORDER)
