"""Writing the starter scenario into a study."""

from pathlib import Path

from chartaudit.chart.database import connect, parquet
from chartaudit.scenarios.custom.folders import COHORT, LISTS, SPEC, require_free_id
from chartaudit.sources.source import table_file
from chartaudit.study.errors import BadInput
from chartaudit.study.files import write_atomically
from chartaudit.study.folder import Study

STARTER = Path(__file__).with_name("starter")
PROTOCOL = "protocol.md"
LISTED_STAYS = 5


def require_new(study: Study, scenario: str) -> None:
    require_free_id(scenario)
    for path in (study.scenarios / scenario, study.policies / scenario / PROTOCOL):
        if path.exists():
            raise BadInput(f"{path} is there already. Choose another id, or move it away.")


def start_scenario(study: Study, scenario: str, *, listed: bool) -> list[Path]:
    """Returns the files that it wrote. A list is filled from the study's source, which must be loaded."""
    require_new(study, scenario)
    folder = study.scenarios / scenario
    files = {
        folder / SPEC: (STARTER / SPEC).read_bytes(),
        folder / (LISTS[0] if listed else COHORT): _stays(study)
        if listed
        else (STARTER / COHORT).read_bytes(),
        study.policies / scenario / PROTOCOL: (STARTER / PROTOCOL).read_bytes(),
    }
    for path, content in files.items():
        write_atomically(path, content)
    return list(files)


def _stays(study: Study) -> bytes:
    with connect() as database:
        stays = database.execute(
            f"""select subject_id, hadm_id, stay_id from {parquet(table_file(study, "icustays"))}
            order by stay_id limit {LISTED_STAYS}"""
        ).fetchall()
    lines = ["subject_id,hadm_id,stay_id,label", *(",".join(map(str, [*stay, ""])) for stay in stays)]
    return "".join(f"{line}\n" for line in lines).encode()
