"""Pages of a result, bounded in rows and in characters. A row is never cut."""

import re
from typing import Any

import orjson

from chartaudit.environment.arguments import BadCall
from chartaudit.environment.terse import share
from chartaudit.environment.tool import Entry, Found, Reply
from chartaudit.study.attempts import Step

PAGE_ROWS = 200
PAGE_CHARACTERS = 20_000
UP_TO_NEXT_PAGE = re.compile(r'\{(?:"\w+":\d+,)*"next_page":\w+')


def next_page(step: Step) -> int | None:
    # It stands among the first few numbers, so the rows need not be parsed.
    text = f"{head[0]}}}" if (head := UP_TO_NEXT_PAGE.match(step.result)) else step.result
    page: int | None = orjson.loads(text).get("next_page")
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
        entries = self._fill(page)
        rows = [entry.shown for entry in entries]
        shared = share(rows) if self._found.shares else {}
        body: dict[str, Any] = {
            "page": page,
            "next_page": page + 1 if len(self._starts) > page else None,
            "total_rows": len(self._found.items) if self._found.known else None,
            **self._found.header,
            **self._found.remarks(),
            **({"shared": shared} if shared else {}),
            "rows": rows,
        }
        return Reply(
            body,
            retrieved=tuple(dict.fromkeys(ref for entry in entries for ref in entry.retrieved)),
            excerpted=tuple(dict.fromkeys(ref for entry in entries for ref in entry.excerpted)),
            parts=tuple(entry.part for entry in entries if entry.part),
        )

    def _fill(self, page: int) -> list[Entry]:
        start, found = self._starts[page - 1], self._found
        entries: list[Entry] = []
        notes: set[str] = set()
        size = 0
        for item in found.items[start : start + self._most_rows]:
            entry = found.entry(item)
            size += len(orjson.dumps(entry.shown)) + 1
            notes.update(entry.excerpted)
            if entries and (size > PAGE_CHARACTERS or len(notes) > (found.page_notes or PAGE_ROWS)):
                break
            entries.append(entry)
        if len(self._starts) == page and start + len(entries) < len(found.items):
            self._starts.append(start + len(entries))
        return entries
