"""Finding and reading the policy files that a user put in a study."""

import io
import logging
import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from chartaudit.scenarios.spec import unknown
from chartaudit.study.errors import BadInput
from chartaudit.study.files import digest, write_atomically
from chartaudit.study.text import decode

EVERY_SCENARIO = "all"
SUFFIXES = (".md", ".markdown", ".txt", ".pdf")
MAX_FILES = 1000
MAX_FILE_BYTES = 50_000_000
MAX_CHARACTERS = 3_000_000
MAX_PDF_PAGES = 1000
# A longer line would not fit a page of a tool's result, so it continues on the next.
MAX_LINE = 8000
LITTER = re.compile(r"\..*|~\$.*|.*~|thumbs\.db|desktop\.ini|__macosx", re.I)


@lru_cache(maxsize=1024)
def document_id(name: str) -> str:
    """What a file is cited as: `Sepsis Policy.PDF` is `sepsis-policy`."""
    name = unicodedata.normalize("NFC", name).lower()
    stem = name.rpartition(".")[0] if name.endswith(SUFFIXES) else name
    return "-".join(re.findall(r"[^\W_]+", stem))


def find_folders(root: Path, scenarios: Sequence[str]) -> dict[str, list[Path]]:
    """The folders in `root`, by scenario id or `all`. Whatever no agent would see is an error."""
    found: dict[str, list[Path]] = {}
    for folder in _contents(root) if root.exists() else ():
        # `scenario new` leaves an empty one, which may outlive its scenario.
        if not folder.is_dir() or _contents(folder):
            found.setdefault(_scenario(folder, scenarios), []).append(folder)
    return found


def find_documents(folders: Sequence[Path]) -> list[Path]:
    files = [path for folder in folders for path in _files(folder)]
    if len(files) > MAX_FILES:
        raise BadInput(f"{folders[0]} holds more than {MAX_FILES} files. Keep those that govern the audits.")
    return sorted(files, key=lambda path: document_id(path.name))


def _contents(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if not LITTER.fullmatch(path.name))
    except OSError as error:
        raise BadInput(f"Cannot read {folder}: {error.strerror}.") from None


def _scenario(folder: Path, scenarios: Sequence[str]) -> str:
    if not folder.is_dir():
        raise BadInput(
            f"{folder} belongs to no scenario. Move it into {folder.parent / EVERY_SCENARIO}, "
            "or into a folder beside that one with a scenario's id as its name."
        )
    name = document_id(folder.name)
    if message := unknown("scenario", name, [EVERY_SCENARIO, *scenarios]):
        raise BadInput(f"The folder {folder} is not named after a scenario. {message}")
    return name


def _files(folder: Path) -> list[Path]:
    files = []
    for path in _contents(folder):
        if path.is_dir():
            files += _files(path)
        elif path.suffix.lower() in SUFFIXES:
            files.append(path)
        else:
            raise BadInput(f"{path} is not a .md, .txt or .pdf file. Save it as one, or move it away.")
    return files


def read_document(path: Path, cache: Path) -> str:
    """A file's text. That of a PDF is kept in `cache`, since extracting it can take a minute."""
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise BadInput(f"{path} is over {MAX_FILE_BYTES // 10**6} MB. Split it, or save it as text.")
        data = path.read_bytes()
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None
    if path.suffix.lower() != ".pdf":
        return _tidy(path, decode(data, path))
    extracted = cache / f"{digest(data)}.txt"
    if not extracted.exists():
        write_atomically(extracted, _tidy(path, _pdf_text(path, data)).encode(errors="replace"))
    return extracted.read_text(encoding="utf-8")


def _tidy(path: Path, text: str) -> str:
    if not text.strip():
        raise BadInput(f"{path} is empty. Fill it in, or move it away.")
    if len(text) > MAX_CHARACTERS:
        raise BadInput(f"{path} has over {MAX_CHARACTERS:,} characters. Split it.")
    lines = re.split(r"\r\n?|\n", text.rstrip())
    return "".join(
        f"{line[start : start + MAX_LINE]}\n"
        for line in lines
        for start in range(0, len(line) or 1, MAX_LINE)
    )


def _pdf_text(path: Path, data: bytes) -> str:
    import pypdf

    # It warns of each fault that it repairs, which would bury the run's own output.
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        pages = pypdf.PdfReader(io.BytesIO(data)).pages
        too_long = len(pages) > MAX_PDF_PAGES
        texts = [] if too_long else [page.extract_text().strip() for page in pages]
    except (pypdf.errors.FileNotDecryptedError, pypdf.errors.DependencyError):
        raise BadInput(f"{path} is encrypted. Save a copy without a password.") from None
    except Exception:  # A damaged file raises KeyError, TypeError and others from deep in the parser.
        raise BadInput(f"{path} is damaged, or is not a PDF. Export it again, or save it as text.") from None
    if too_long:
        raise BadInput(f"{path} has over {MAX_PDF_PAGES} pages. Split it.")
    if not any(texts):
        raise BadInput(f"{path} has no text, as with a scan. Run OCR on it, or save it as text.")
    return "\n".join(
        f"[Page {number}]\n{text}" if text else f"[Page {number} has no text that could be read]"
        for number, text in enumerate(texts, 1)
    )
