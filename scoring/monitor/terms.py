"""What must be the same for a validation to hold: the system, and what it is asked and held to."""

from collections.abc import Mapping
from typing import Any

from agents.sweep.attempt_index import entry_of
from chartaudit.study.files import digest
from scoring.monitor.records import Terms
from scoring.report.about import Json

# A name is no part of a system, and the rest differ from case to case.
PARTICULAR = {"system", "question", "chart", "trial", "script"}


def terms_of(system: str, heading: Mapping[str, Any], hashes: Json, judges: Json) -> Terms:
    """From any one attempt's heading, and what `about` says of its scenario and the judges."""
    asked = {name: part for name, part in heading["key_parts"].items() if name not in PARTICULAR}
    asked["question"] = entry_of(system, heading).wording
    held_to = {
        "the spec": hashes["hash"],
        "the protocol or the cohort": hashes["protocol_hash"],
        "the judge": digest([{**judge, "prices": None} for judge in judges.values()]),
    }
    # Built-in systems have no settings to tell them apart.
    script = system if not heading["settings"] else None
    return Terms(series=digest([heading["scenario"], asked, script])[:24], parts=asked | held_to)
