"""`chartaudit source new` and `chartaudit source example`."""

from collections.abc import Sequence
from pathlib import Path

from chartaudit.sources.adapters.flat_files import columns_of, find_tables
from chartaudit.sources.adapters.starter import BLANK, SPARE, draft_adapter
from chartaudit.study.errors import BadInput
from chartaudit.study.files import write_atomically
from chartaudit.study.folder import Study
from chartaudit.study.settings import edited, save_settings
from chartaudit.synthetic.example_extract import example_extract
from dbt_project.adapter_models import RAW, blanks_in
from orchestration.terminal import say


def new_source(study: Study, given: Sequence[Path]) -> None:
    data = study.read_settings().data
    if data.kind not in (None, "custom"):
        raise BadInput(
            f"This study's source is data.{data.kind}. Give --study a new folder for another source."
        )
    folders = [path.expanduser().resolve() for path in given] or list(map(study.locate, data.custom))
    if not folders:
        raise BadInput("Give the folder that holds your files: chartaudit source new FOLDER")
    if earlier := sorted(study.sources.glob("*.sql")):
        raise BadInput(
            f"{earlier[0]} exists, and may hold your work. To start again, remove the SQL files there."
        )
    if not (tables := find_tables(folders, skip=study.root)):
        raise BadInput(f"There is no CSV or Parquet file under {', '.join(map(str, folders))}.")
    columns = {
        name: list(dict.fromkeys(c for path in tables[name] for c in columns_of(path))) for name in tables
    }
    files = draft_adapter(columns)
    if given:
        save_settings(
            study.settings_file, edited(study.settings_file, {("data", "custom"): [*map(str, folders)]})
        )
    for name, text in files.items():
        if not (study.sources / name).exists():
            write_atomically(study.sources / name, text.encode())

    say(f"Drafted in {study.sources}:")
    read = {name: RAW.findall(text) for name, text in files.items() if "/" not in name}
    for name, [table] in ((name, found) for name, found in read.items() if found):
        blanks = len(blanks_in(files[name]))
        origin = f"from {table}" if table in tables else "from a file that you must name"
        say(f"  {name}, {origin}" + (f", with {blanks} to fill in" if blanks else ""))
    if unread := sorted(set(tables).difference(*read.values())):
        say(f"Not recognised: {', '.join(unread)}. To use one, take a draft out of {SPARE}/.")
    say(f"Replace each {BLANK}, and check what was guessed from names. Then: chartaudit source check")


def write_example(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise BadInput(f"{folder} exists, and is not an empty folder. Give another name.")
    for name, text in example_extract().items():
        write_atomically(folder / name, text.encode())
    say(f"A synthetic extract is in {folder}. Next: chartaudit source new {folder}")
