"""The page. It draws everything itself, from the figures and the modules that are written into it."""

import base64
import re
from collections.abc import Mapping, Sequence
from importlib.resources import files
from pathlib import Path

import jinja2
import orjson
import pandas as pd

from chartaudit.study.files import digest, write_atomically
from scoring.report.about import Json
from scoring.report.aggregates import PLACES
from scoring.scorecard.rows import ALL

STATIC = Path(__file__).with_name("static")


def as_json(table: pd.DataFrame) -> Json:
    rows = table.to_json(orient="values", double_precision=PLACES, date_format="iso")
    return {"columns": list(table), "data": orjson.Fragment(rows)}


def write_page(folder: Path, tables: Mapping[str, pd.DataFrame], **given: Json | None) -> list[Path]:
    """`given` is the rest of what data.js reads. A publication has no records."""
    page, plotly = folder / "index.html", folder / "plotly.min.js"
    script = (files("plotly") / "package_data" / plotly.name).read_bytes()
    if not plotly.exists() or plotly.read_bytes() != script:
        write_atomically(plotly, script)
    shown = dict(tables)
    # By scenario it can have a row for each attempt, and no page draws that.
    shown["risk_coverage"] = (curve := shown["risk_coverage"])[curve["scenario"] == ALL]
    data = {**given, "tables": {name: as_json(table) for name, table in shown.items()}}
    write_atomically(page, render_page(data, sorted(STATIC.glob("*.css")), sorted(STATIC.glob("*.js"))))
    return [page, plotly]


def render_page(
    content: Json, styles: Sequence[Path], modules: Sequence[Path], start: str = "router.js"
) -> bytes:
    """One file that holds all of these, and runs the module `start`. Modules' names must differ."""
    data = orjson.dumps(content)
    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(STATIC), autoescape=True, undefined=jinja2.StrictUndefined
    )
    text = pages.get_template("index.html").render(
        # No text can then end the script that holds it.
        data=data.decode().replace("<", "\\u003c"),
        # The policy runs no inline script without this, and no text in the data can hold its own digest.
        nonce=digest(data),
        styles="\n".join(path.read_text(encoding="utf-8") for path in styles),
        modules={f"report/{path.name}": _as_address(path) for path in modules},
        start=start,
    )
    return text.encode()


def _as_address(module: Path) -> str:
    """A page on disk may not import a file, so its import map holds each module whole."""
    # A module at such an address has no folder, and so imports the others by their names in the map.
    source = re.sub(rb' from "\.[\w./]*/', b' from "report/', module.read_bytes())
    named = b"%s//# sourceURL=%s" % (source, module.name.encode())
    return f"data:text/javascript;base64,{base64.b64encode(named).decode()}"
