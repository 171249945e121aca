"""The first draft of a study's own adapter: a model for each file that it recognises, with blanks to fill."""

import re
import textwrap
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from chartaudit.chart.schemas import TABLES
from chartaudit.sources.adapters.flat_files import raw_name
from chartaudit.sources.adapters.identifying import is_identifying

BLANK = "FILL_IN"
SPARE = "spare"
"""The folder of drafts that are not built until they are moved out of it."""
ALL_NOTES = "all_notes"
NOTE_KINDS = {
    "discharge": "when note_type ilike '%discharge summ%' then 'discharge'",
    "radiology": "when note_type ilike '%radiology%' or note_type ilike '%imaging%' then 'radiology'",
}
NOTE_MODELS = {
    **{
        f"{table}.sql": f"select * exclude (kind, author_role) replace ('{mark}' as note_type)\n"
        f"from {{{{ ref('{ALL_NOTES}') }}}} where kind = '{table}'\n"
        for table, mark in (("discharge", "DS"), ("radiology", "RR"))
    },
    "notes.sql": f"select * exclude (kind) from {{{{ ref('{ALL_NOTES}') }}}} where kind = 'other'\n",
}
WIDTH = 110

Columns = Mapping[str, Sequence[str]]
"""Those of each of the user's tables."""


def draft_adapter(tables: Columns) -> dict[str, str]:
    """Its files, by their paths in sources/. They are made from the names of files and columns alone."""
    starter = yaml.safe_load(Path(__file__).with_name("starter.yaml").read_text(encoding="utf-8"))
    files = {"your_columns.txt": "".join(f"{_listed(name, tables[name], '')}\n\n" for name in sorted(tables))}
    for model, declared in starter["tables"].items():
        fitting = [name for name in sorted(tables) if re.fullmatch(f"{model}|{declared['files']}", name)]
        table = fitting[0] if fitting else None
        folder = "" if table or (model in TABLES and TABLES[model].required) else f"{SPARE}/"
        files[f"{folder}{model}.sql"] = _model(model, declared, starter["everywhere"], table, tables)
        if model == ALL_NOTES:
            files |= {folder + name: text for name, text in NOTE_MODELS.items()}
    return files


def _model(
    model: str, declared: Mapping[str, Any], everywhere: Mapping[str, str], table: str | None, tables: Columns
) -> str:
    theirs = [column for column in tables.get(table or "", ()) if not is_identifying(table or "", column)]
    lines, chosen, in_lines = [], {}, model == ALL_NOTES and "line" in theirs
    for marked, said in declared["columns"].items():
        name = marked.removesuffix("!")
        meaning, _, others = (said or everywhere[name]).partition(" | ")
        # A visit's own id must not pass for that of an admission that followed it.
        shared = (
            everywhere.get(name, "").partition(" | ")[2] if model != "edstays" or name != "hadm_id" else ""
        )
        found = next((one for one in (name, *others.split(), *shared.split()) if one in theirs), None)
        chosen[name] = found or (BLANK if marked != name else "'local'" if name == "code_system" else "null")
        if name == "text" and in_lines:
            chosen[name] = f"string_agg({chosen[name]}, '' order by line::int)"
        lines.append(f"    {f'{chosen[name]} as {name},':<44} -- {meaning}.")
    if model == ALL_NOTES:
        kinds = (f"        {when.replace('note_type', chosen['note_type'])}" for when in NOTE_KINDS.values())
        lines += ["    case  -- Rules look for these two kinds by name, so check the words.", *kinds]
        lines.append("        else 'other'\n    end as kind,")
    heading = [
        _comment(declared["about"]),
        _comment(f"Replace each {BLANK}, and each null that you can. Check what is filled in already."),
        _listed(table, tables[table], "-- ")
        if table
        else "-- your_columns.txt lists your files and columns.",
    ]
    place = f"    {'min(place) as place' if in_lines else 'place':<44} -- The file and row, for messages."
    source = f"from {{{{ source('raw', '{table or BLANK}') }}}}\n"
    return "\n".join([*heading, "select", *lines, place, source]) + "group by all\n" * in_lines


def _listed(table: str, columns: Sequence[str], indent: str) -> str:
    shown = [raw_name(column) for column in columns if not is_identifying(table, column)]
    lines = [f"{table} has these columns, all read as text: {', '.join(shown)}."]
    if withheld := [column for column in columns if is_identifying(table, column)]:
        lines.append(f"These may identify a patient, and are not read: {', '.join(withheld)}.")
    return "\n".join(_comment(line, indent) for line in lines)


def _comment(text: str, indent: str = "-- ") -> str:
    return textwrap.fill(text, WIDTH, initial_indent=indent, subsequent_indent=indent)
