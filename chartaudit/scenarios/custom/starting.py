"""Starting a scenario in a study, as a copy of the starter or of a shipped one."""

import csv
import io
import re
from pathlib import Path

from chartaudit.chart.database import connect, parquet
from chartaudit.chart.own_ids import own_ids
from chartaudit.scenarios.custom.folders import STARTER
from chartaudit.scenarios.folder import COHORT, CRITERIA, LISTS, PROTOCOL, SPEC
from chartaudit.scenarios.policies import Policy
from chartaudit.scenarios.spec import load_specs, unknown
from chartaudit.scenarios.stories import definitions_digest
from chartaudit.study.errors import BadInput
from chartaudit.study.files import write_atomically

LISTED_STAYS = 5
COPIED = """based_on: {original}
# The stories' verdicts are references only while this matches the protocol, criteria, question and verdicts.
stories_written_for: {definitions}
"""


def require_new(folder: Path) -> None:
    if folder.exists():
        raise BadInput(f"{folder} is there already. Choose another id, or move it away.")


def start_scenario(folder: Path, stays: Path | None = None) -> None:
    """With `stays`, the source's icustays, its cases are a list of some of those."""
    files = _files(STARTER)
    if stays:
        del files[COHORT]
        files[LISTS[0]] = _listed(stays)
    _write(folder, files)


def copy_scenario(folder: Path, original: str) -> None:
    if message := unknown("shipped scenario", original, list(load_specs())):
        raise BadInput(message)
    spec = load_specs()[original]
    files = _files(spec.folder)
    for name in (SPEC, CRITERIA):
        files[name] = files[name].replace(f"local-{original}", Path(PROTOCOL).stem)
    files[PROTOCOL] = files[PROTOCOL].replace(f"({original})", f"({folder.name})", 1)
    protocol = Policy(id=f"local-{original}", title="", provenance="", text=files[PROTOCOL])
    heading = COPIED.format(original=original, definitions=definitions_digest(spec, [protocol]))
    files[SPEC] = heading + re.sub(r"(?m)^number: .*\n", "", files[SPEC])
    _write(folder, files)


def _files(folder: Path) -> dict[str, str]:
    paths = (path for path in folder.rglob("*.*") if path.suffix != ".pyc")
    return {path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8") for path in paths}


def _write(folder: Path, files: dict[str, str]) -> None:
    require_new(folder)
    for name, text in files.items():
        write_atomically(folder / name, text.encode())


def _listed(stays: Path) -> str:
    with connect() as database:
        rows = database.execute(
            f"select subject_id, hadm_id, stay_id from {parquet(stays)} order by stay_id limit {LISTED_STAYS}"
        ).fetchall()
    own, sheet = own_ids(stays.parents[1], rows), io.StringIO()
    heading = ["subject_id", "hadm_id", "stay_id", "label"]
    csv.writer(sheet, lineterminator="\n").writerows([heading, *([*map(own, row), ""] for row in rows)])
    return sheet.getvalue()
