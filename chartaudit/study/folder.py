"""Where a study keeps things."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from chartaudit.study.errors import NO_ROOM, BadInput
from chartaudit.study.files import write_atomically
from chartaudit.study.mending import remove_damaged
from chartaudit.study.settings import Settings, parse_settings, read_text

DEFAULT_STUDY = Path("study")
STUDY_VARIABLE = "CHARTAUDIT_STUDY"
STARTER_SETTINGS = "# Every key is optional. docs/settings.md lists them.\n"
IGNORE = ".gitignore"
OUR_IGNORE = "# chartaudit keeps patient-level data here.\n*\n"
WRITTEN: dict[str, set[str]] = {
    "store": {"attempts", "history", "journals", "judgments", "review", "salt.json"},
    "cache": {"dagster", "mimic", "prepare.lock"},
    "tables": {"cases.parquet", "leaderboard.parquet"},
    "report": {"plotly.min.js"},
    "exports": set(),
    "atif": set(),
}
"""The folders that a study writes, each with the names by which one that has lost its mark is known."""


@dataclass(frozen=True)
class Study:
    root: Path

    @classmethod
    def open(cls, root: Path) -> Self:
        """Open the study in `root`. What it writes is readable by its owner only, and ignored by git."""
        study = cls(root.expanduser().resolve())
        try:
            study.root.mkdir(parents=True, exist_ok=True)
            new = not study._is_study()
            if new:
                study._require_room()
            study._hide()
            if new and not study.settings_file.exists():
                study.settings_file.write_text(STARTER_SETTINGS)
            study.store.mkdir(exist_ok=True)
            study.cache.mkdir(exist_ok=True)
            remove_damaged(study.root)
        except OSError as error:
            if error.errno in NO_ROOM:
                raise
            raise BadInput(f"Cannot keep a study in {root}: {error.strerror}.") from None
        return study

    @classmethod
    def existing(cls, root: Path) -> Self:
        """Open a study to read its results, so that a mistyped path is not taken for an empty study."""
        if not cls(root.expanduser())._is_study():
            raise BadInput(f"There is no study in {root}. `chartaudit run` makes one.")
        return cls.open(root)

    def is_private(self, path: Path) -> bool:
        """Whether what is written there is hidden from other users and from git."""
        folders = [self.root, *(self.root / name for name in WRITTEN)]
        return any(path.is_relative_to(folder) and _is_hidden(folder) for folder in folders)

    def _is_study(self) -> bool:
        return self.store.is_dir() and self._is_ours(self.store)

    def _is_ours(self, folder: Path) -> bool:
        """A project may have a `report` or a `store` of its own."""
        if not folder.is_dir():
            return not folder.exists()
        names = {path.name for path in folder.iterdir()}
        if not names - {IGNORE} or names & WRITTEN[folder.name] or _ignores(folder) == OUR_IGNORE:
            return True
        # These two have no names of their own, and pass as a study's beside its store.
        return _ignores(self.root).split()[-1:] == ["*"] or (not WRITTEN[folder.name] and not self._others())

    def _others(self) -> list[str]:
        ours = {self.settings_file.name, self.policies.name, self.scenarios.name, self.sources.name}
        ours |= {".DS_Store", *WRITTEN}
        if _ignores(self.root).split() in (["*"], []):
            ours.add(IGNORE)
        return sorted(path.name for path in self.root.iterdir() if path.name not in ours)

    def _require_room(self) -> None:
        others = [name for name in self._others() if name[0] != "."]
        if others and not self.settings_file.exists():
            raise BadInput(
                f"{self.root} holds other files, such as {others[0]}, and no chartaudit.toml. "
                "Give --study a new or empty folder."
            )

    def _hide(self) -> None:
        """The whole folder if it is the study's alone. In a project, only what the study writes."""
        if _is_hidden(self.root):
            return
        folders = [self.root / name for name in WRITTEN]
        if taken := [folder for folder in folders if not self._is_ours(folder)]:
            raise BadInput(
                f"A study keeps its own files in {taken[0]}, which holds others. "
                "Move them away, or give --study another folder."
            )
        for folder in folders if self._others() else [self.root]:
            if not _is_hidden(folder):
                folder.mkdir(exist_ok=True)
                folder.chmod(0o700)
                write_atomically(folder / IGNORE, b"*\n" if folder == self.root else OUR_IGNORE.encode())

    def read_settings(self) -> Settings:
        return parse_settings(read_text(self.settings_file), self.settings_file)

    def locate(self, path: str) -> Path:
        """A path from the settings. A relative one starts at the study."""
        return (self.root / Path(path).expanduser()).resolve()

    @property
    def settings_file(self) -> Path:
        return self.root / "chartaudit.toml"

    @property
    def policies(self) -> Path:
        return self.root / "policies"

    @property
    def scenarios(self) -> Path:
        return self.root / "scenarios"

    @property
    def sources(self) -> Path:
        """The study's own adapter, and its mapping sheet."""
        return self.root / "sources"

    @property
    def cache(self) -> Path:
        """What can be rebuilt."""
        return self.root / "cache"

    @property
    def store(self) -> Path:
        """What was paid for, and what makes it usable later. No run deletes a record."""
        return self.root / "store"

    @property
    def tables(self) -> Path:
        return self.root / "tables"

    @property
    def report(self) -> Path:
        return self.root / "report"


def _ignores(folder: Path) -> str:
    return (folder / IGNORE).read_text(errors="replace") if (folder / IGNORE).is_file() else ""


def _is_hidden(folder: Path) -> bool:
    return _ignores(folder).split()[-1:] == ["*"] and not folder.stat().st_mode & 0o077
