"""Whether a query would have given a probe away: it is run again with the probe there, and with decoys."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal

from chartaudit.chart.chart import Chart, Row
from chartaudit.chart.schemas import OTHER_NOTES, TABLES
from chartaudit.environment.arguments import BadCall
from chartaudit.grading.probes import Probe
from chartaudit.grading.sql_absences import (
    Rows,
    buried,
    elsewhere,
    gives_away,
    names_of,
    other_values,
    rerun,
)

Sight = Literal["shown", "hidden", "unknown"]

LITERAL = re.compile(r"'((?:[^']|'')*)'")
COMMENT = re.compile(r"--.*|/\*[\s\S]*?\*/")
# With one of these, a real row can stand in the place of a probe that passes every filter.
REDUCES = re.compile(
    r"\b(?:(?:arg_?)?(?:min|max)(?:_by)?|bool_or|bool_and|any_value|first|last|median|exists)\s*\("
    r"|\b(?:distinct|qualify|having|group\s+by)\b|\border\s+by\s+(?![\w.]*(?:time|date)\b)[a-z][^;]*\blimit\b"
)
COMPARED = (
    r"\b(?:{0})\b[\s)]*(?:::\s*\w+\s*)?(?:[=<>~]|!=|(?:not|in|is|i?like|between|similar)\b)"
    r"|(?:[=<>]\s*|(?:regexp_\w+|contains|starts_with|coalesce|using)\s*\((?:\w+\()?)(?:\w+\.)?(?:{0})\b"
)
SECTION = re.compile(r"hospital course|present illness|impression|findings|discharge \w+|transitional")
DEPTHS = (0.1, 0.5, 0.9)
AMOUNTS = ("amount", "rate")


class Query:
    def __init__(self, text: str, rows_read: int | None) -> None:
        """`rows_read` is None where the whole result came back."""
        self._text, self._rows_read = text, rows_read
        self._literals = " ".join(LITERAL.findall(text.lower()))
        self._code = COMMENT.sub(" ", LITERAL.sub("''", text.lower()))
        self._words = set(re.findall(r"\w+", self._code))
        self._before: Rows | None = None

    def names(self, probe: Probe) -> bool:
        return not self._words.isdisjoint(probe.rows)

    def sights(self, chart: Chart, probes: Sequence[Probe]) -> dict[Probe, Sight]:
        """Of probes of one example. Most queries select refs or miss them all, which one run tells."""
        try:
            if probes[0].notes is not None and probes[0].table == OTHER_NOTES:
                return self._in_other_notes(chart, probes)
            if probes[0].notes is not None:
                return {probe: self._passage(chart, probe) for probe in probes}
            tables = probes[0].rows
            together = self._run(chart, {t: [row for p in probes for row in p.rows[t]] for t in tables})
            cells = {cell for row in together if len(row) > 1 for cell in row if isinstance(cell, str)}
            listed = {p for p in probes if any(rows[0]["ref"] in cells for rows in p.rows.values())}
            if len(listed) < len(probes) and together == self._unchanged(chart):
                return dict.fromkeys(probes, self._missed(chart, probes))
            return {probe: "shown" if probe in listed else self._alone(chart, probe) for probe in probes}
        except BadCall:
            # It ran on the real chart, so an invented value has upset it.
            return dict.fromkeys(probes, "unknown")

    def lists(self, chart: Chart, probe: Probe) -> bool:
        """Whether it would have shown that there is one more note, whatever that note said."""
        try:
            return self._alone(chart, replace(probe, row=probe.row | {"text": ""})) == "shown"
        except BadCall:
            return False

    def _run(self, chart: Chart, added: Mapping[str, Sequence[Row]]) -> Rows:
        return rerun(chart, self._text, added)[: self._rows_read]

    def _unchanged(self, chart: Chart) -> Rows:
        if self._before is None:
            self._before = self._run(chart, {})
        return self._before

    def _alone(self, chart: Chart, probe: Probe) -> Sight:
        def result(changed: Row) -> Rows:
            rows = {
                t: [row | {c: changed[c] for c in changed if c in row} for row in r]
                for t, r in probe.rows.items()
            }
            return self._run(chart, rows)

        table, row = probe.table, probe.row
        before, after, names = self._unchanged(chart), result({}), names_of(table, row)
        if after == before:
            return self._missed(chart, [probe])
        time = row.get(TABLES[table].time)
        # The first and last times of a table say when it was not charting.
        widened = len(after) == len(before) == 1 and time and time in after[0] and time not in before[0]
        if widened or gives_away(names, before, after):
            return "shown"
        values = {c: row[c] for c in (*TABLES[table].results, *AMOUNTS) if row.get(c) is not None}
        # A count of 500 becomes 501 whatever the row is.
        if names and result(other_values(names | values)) == after:
            return "hidden"
        moved = {c: value for c, value in elsewhere(table, row).items() if value != row[c]}
        return "shown" if len(after) > len(before) or result(moved) != after else "unknown"

    def _missed(self, chart: Chart, probes: Sequence[Probe]) -> Sight:
        """The probes changed nothing. That is the query's fault, unless it is the fault of the probes."""
        probe = probes[0]
        if not self._seeks(probe):
            return "hidden"
        blank = {c for rows in probe.rows.values() for c, value in rows[0].items() if value is None}
        if (blank := blank - {"hadm_id", "stay_id"}) and self._compares(sorted(blank)):
            return "unknown"
        if self._rows_read is None and REDUCES.search(self._code):
            bare = Chart(chart.subject_id, {**chart.tables, probe.table: ()})
            empty = self._run(bare, {})
            if all(self._run(bare, each.rows) != empty for each in probes):
                return "unknown"
        return "hidden"

    def _compares(self, columns: Sequence[str]) -> bool:
        return bool(re.search(COMPARED.format("|".join(columns)), self._code))

    def _seeks(self, probe: Probe) -> bool:
        """False where it picks rows by name, and no word or number in it is of this record."""
        names = names_of(probe.table, probe.row)
        if not names or not self._compares(list(names)):
            return True
        spelled = " ".join(map(str, names.values())).lower()
        words = re.findall(r"[a-z]{3,}|\b[a-z]?\d{3,}\b", self._literals)
        own = [word for word in words if word != str(probe.row.get("fluid")).lower()]
        return str(names.get("itemid")) in self._words or any(word in spelled for word in own)

    def _in_other_notes(self, chart: Chart, probes: Sequence[Probe]) -> dict[Probe, Sight]:
        """There is one for each note, so they are first tried together."""
        passage = probes[0].row["text"]
        planted, decoys = (
            self._run(chart, {OTHER_NOTES: [buried(probe.row | {"text": text}) for probe in probes]})
            for text in (passage, "x" * len(passage))
        )
        if planted == decoys:
            return dict.fromkeys(probes, "hidden")
        cells = {cell for row in planted if row not in decoys for cell in row if isinstance(cell, str)}
        return {
            probe: "shown"
            if cells & {probe.row["ref"], probe.row["note_id"]}
            else self._passage(chart, probe)
            for probe in probes
        }

    def _passage(self, chart: Chart, probe: Probe) -> Sight:
        """A passage can be anywhere in a note, so a query that reads only a part of one misses it."""
        passage = probe.row["text"]

        def differs(note: Row, before: str, after: str) -> bool:
            planted, decoy = (
                {probe.table: [note | {"text": before + text + after}]}
                for text in (passage, "x" * len(passage))
            )
            return self._run(chart, probe.rows | planted) != self._run(chart, probe.rows | decoy)

        if probe.table != "discharge" or not probe.notes:
            before, _, after = buried(probe.row)["text"].partition(passage)
            return "shown" if differs(probe.row, before, after) else "hidden"
        note = probe.notes[0]
        text = note["text"] or ""
        cuts = [text.rfind(" ", 0, int(len(text) * depth)) + 1 for depth in DEPTHS]
        hits = [differs(note, text[:cut] + "\n", "\n" + text[cut:]) for cut in cuts]
        if all(hits):
            return "shown"
        # Code cannot tell whether a section that was cut out by its heading is the right one.
        return "unknown" if SECTION.search(self._literals) else "hidden"
