"""Reading a system's own prompt. It is read with the settings, so that an edit cannot split a run."""

from contextlib import suppress
from pathlib import Path

from chartaudit.study.errors import BadInput
from chartaudit.study.systems import SystemSettings
from chartaudit.study.text import read_text

# A program gets its instructions in one variable, and Linux holds each to 128 KiB.
MAX_BYTES = 100_000


def with_prompt(system: SystemSettings, folder: Path, who: str) -> SystemSettings:
    """With the text in place of its path, which starts at `folder`."""
    if system.system_prompt is None:
        return system
    try:
        return system.model_copy(update={"system_prompt": _read(folder, system.system_prompt)})
    except BadInput as error:
        raise BadInput(f"{who}.system_prompt: {error}") from None


def _read(folder: Path, name: str) -> str:
    path = _file(folder, name)
    # An editor's last line break is no reason to pay again.
    if not (text := read_text(path, max_megabytes=1).strip()):
        raise BadInput(f"{path} is empty. Write the prompt in it, or remove the setting.")
    if (size := len(text.encode())) > MAX_BYTES:
        raise BadInput(f"{path} has {size:,} bytes, and a prompt may have {MAX_BYTES:,}.")
    return text


def _file(folder: Path, name: str) -> Path:
    # The prompt itself may have been given, and be too long for a path.
    with suppress(OSError, RuntimeError):
        if (path := folder / Path(name).expanduser()).is_file():
            return path
    raise BadInput(f"there is no file {name[:200]!r}. Give the prompt's path, which starts at {folder}.")
