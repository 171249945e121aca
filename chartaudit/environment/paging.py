"""Pages of a result, bounded in rows and in characters. A row is never cut."""

from typing import Any

import orjson

from chartaudit.environment.arguments import BadCall
from chartaudit.environment.terse import share
from chartaudit.environment.tool import Entry, Found, Reply
from chartaudit.study.attempts import Step

PAGE_ROWS = 200
PAGE_CHARACTERS = 20_000
# What rows may take before sharing, which saves about a third.
UNSHARED_CHARACTERS = 3 * PAGE_CHARACTERS // 2


def next_page(step: Step) -> int | None:
    page: int | None = orjson.loads(step.result).get("next_page")
    return page


class Pages:
    def __init__(self, found: Found, limit: int | None) -> None:
        self._found = found
        self._most_rows = min(limit or found.page_rows or PAGE_ROWS, found.page_rows or PAGE_ROWS, PAGE_ROWS)
        self._starts = [0]
        """Where each page that is known so far begins."""

    def reply(self, page: int) -> Reply:
        while len(self._starts) < page:
            known = len(self._starts)
            self._fill(known)
            if len(self._starts) == known:
                raise BadCall(f"There is no page {page}. The last page of this result is {known}.")
        entries, shown = self._fill(page)
        body: dict[str, Any] = {
            "page": page,
            "next_page": page + 1 if len(self._starts) > page else None,
            "total_rows": len(self._found.items) if self._found.known else None,
            **self._found.header,
            **self._found.remarks(),
            **shown,
        }
        return Reply(
            body,
            retrieved=tuple(dict.fromkeys(ref for entry in entries for ref in entry.retrieved)),
            excerpted=tuple(dict.fromkeys(ref for entry in entries for ref in entry.excerpted)),
            parts=tuple(entry.part for entry in entries if entry.part),
        )

    def _fill(self, page: int) -> tuple[list[Entry], dict[str, Any]]:
        start, found = self._starts[page - 1], self._found
        entries = self._entries(start)
        shown, size = self._shown(entries)
        while size > PAGE_CHARACTERS and len(entries) > 1:
            del entries[max(1, len(entries) * PAGE_CHARACTERS // size) :]
            shown, size = self._shown(entries)
        if len(self._starts) == page and start + len(entries) < len(found.items):
            self._starts.append(start + len(entries))
        return entries, shown

    def _entries(self, start: int) -> list[Entry]:
        found = self._found
        entries: list[Entry] = []
        notes: set[str] = set()
        room = UNSHARED_CHARACTERS if found.shares else PAGE_CHARACTERS - 1
        for item in found.items[start : start + self._most_rows]:
            entry = found.entry(item)
            room -= len(orjson.dumps(entry.shown)) + 1
            notes.update(entry.excerpted)
            if entries and (room < 0 or len(notes) > (found.page_notes or PAGE_ROWS)):
                break
            entries.append(entry)
        return entries

    def _shown(self, entries: list[Entry]) -> tuple[dict[str, Any], int]:
        """The fields that hold the rows, and their size."""
        rows = [entry.shown.copy() if self._found.shares else entry.shown for entry in entries]
        shared = share(rows) if self._found.shares else {}
        fields = {"shared": orjson.dumps(shared)} if shared else {}
        fields["rows"] = orjson.dumps(rows)
        return {name: orjson.Fragment(text) for name, text in fields.items()}, sum(map(len, fields.values()))
