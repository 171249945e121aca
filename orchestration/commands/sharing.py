"""`chartaudit publish` and `chartaudit export`."""

import sys
from pathlib import Path

from chartaudit.study.errors import BadInput
from chartaudit.study.folder import Study
from orchestration.terminal import complain, say
from scoring.narrowed import holds_narrowed_results
from scoring.report.export import FORMATS, exported, find_table, is_private, write_export
from scoring.report.words import NARROWED


def publish_study(study: Study, out: Path) -> None:
    # Imported here, so that an export loads neither scipy nor statsmodels.
    from scoring.report.publish import publish

    files = publish(study, out)
    say(f"Published {len(files)} files of aggregates, with no case or attempt. Open {out / 'index.html'}")
    if holds_narrowed_results(study.tables):
        say(f"{NARROWED} The publication says so.")


def export_table(study: Study, table: str, out: Path | None, kind: str | None) -> None:
    """To a file even by default: a shell's redirection would leave patient data readable by others."""
    name = find_table(study.tables, table)
    suffix = out.suffix.lower().lstrip(".") if out else ""
    kind = (kind or suffix or "csv").lower()
    if kind not in FORMATS:
        raise BadInput(f"Cannot export as {kind[:20]!r}. The formats are {' and '.join(FORMATS)}.")
    if suffix in FORMATS and suffix != kind:
        raise BadInput(f"{out} would hold {kind}. Give it that ending, or leave out --format.")
    data, private = exported(study, name, kind), is_private(study.cache, study.store, name)
    if holds_narrowed_results(study.tables):
        complain(NARROWED)
    if out == Path("-"):
        sys.stdout.buffer.write(data)
        return
    # The study's folder is private and ignored by git, which the working directory may not be.
    path = (out or study.root / "exports").expanduser()
    if not out or path.is_dir():
        path /= f"{name}.{kind}"
    write_export(path, data, private=private)
    say(f"Wrote {path}." + " It holds restricted data, so only you can read it." * private)
