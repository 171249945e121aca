"""The tools that serve policies, by numbered line."""

from collections.abc import Sequence
from difflib import get_close_matches
from typing import Any

from chartaudit.environment.arguments import (
    MAX_TERM_CHARACTERS,
    Arguments,
    BadCall,
    brief,
    flag,
    integer,
    text,
)
from chartaudit.environment.keywords import Keyword
from chartaudit.environment.tool import PAGE, Entry, Found, PagedTool
from chartaudit.scenarios.policies import Policy, find_policy
from chartaudit.scenarios.policy_files import document_id

Policies = Sequence[Policy]

DEFAULT_RESULTS = 50
MAX_CONTEXT_LINES = 10
KINDS = {"standard": "digest of a standard", "local": "local protocol", "user": "this hospital's own"}


def _policy(policies: Policies, name: str) -> Policy:
    if policy := find_policy(name, policies):
        return policy
    near = get_close_matches(name[:MAX_TERM_CHARACTERS].lower(), [policy.id for policy in policies])
    hint = f" The nearest are: {', '.join(near)}." if near else ""
    raise BadCall(f"There is no document {brief(name)}.{hint} list_policy_docs shows them all.")


def _list(policies: Policies, given: Arguments) -> Found:
    wanted = set(document_id(given.get("pattern", "")).split("-"))
    listed = [p for p in policies if all(word in f"{p.id} {p.title}".lower() for word in wanted)]

    def describe(policy: Policy) -> Entry:
        shown = {"doc": policy.id, "title": policy.title, "kind": KINDS[policy.origin]}
        return Entry(shown | {"lines": len(policy.lines)})

    return Found(listed, describe)


def _read(policies: Policies, given: Arguments) -> Found:
    policy = _policy(policies, given["doc"])
    lines = policy.lines
    first, last = given.get("line_start") or 1, given.get("line_end", len(lines))
    if first > len(lines):
        raise BadCall(f"{policy.id} ends at line {len(lines)}.")
    if first > last:
        raise BadCall("line_start is after line_end.")
    header = {"doc": policy.id, "title": policy.title, "provenance": policy.provenance, "lines": len(lines)}
    numbers = [number for number in range(first, min(last, len(lines)) + 1) if lines[number - 1].strip()]
    return Found(numbers, lambda number: Entry({"line": number, "text": lines[number - 1]}), header)


def _search(policies: Policies, given: Arguments) -> Found:
    query, context = given["query"], given.get("context_lines", 0)
    if len(query) > MAX_TERM_CHARACTERS:
        raise BadCall(f"query must be at most {MAX_TERM_CHARACTERS} characters.")
    if context > MAX_CONTEXT_LINES:
        raise BadCall(f"context_lines must be at most {MAX_CONTEXT_LINES}. Use read_policy for more.")
    searched = [_policy(policies, given["doc"])] if "doc" in given else policies
    match = _by_pattern if given.get("regex") else _by_words
    hits = match(searched, query, given.get("case_sensitive", False))

    def describe(hit: tuple[Policy, int]) -> Entry:
        policy, number = hit
        lines = policy.lines
        shown: dict[str, Any] = {"doc": policy.id, "line": number, "text": lines[number - 1]}
        if context:
            around = range(max(1, number - context), min(len(lines), number + context) + 1)
            shown["context"] = {str(n): lines[n - 1] for n in around if n != number and lines[n - 1].strip()}
        return Entry(shown)

    header = {} if hits else {"notice": "No line matches. Try fewer words, or list_policy_docs."}
    return Found(hits, describe, header, page_rows=given.get("max_results", DEFAULT_RESULTS))


def _by_words(policies: Policies, query: str, case_sensitive: bool) -> list[tuple[Policy, int]]:
    """Lines with every word come first, then those whose document's name supplies the rest."""
    fold = str if case_sensitive else str.lower
    wanted = [Keyword(word) for word in set(fold(query).split())]
    whole, helped = [], []
    for policy in policies:
        name = fold(f"{policy.id} {policy.title}")
        needed = [word for word in wanted if not word.is_in(name)]
        for number, line in enumerate(map(fold, policy.lines), 1):
            if all(word.is_in(line) for word in needed):
                if all(word.is_in(line) for word in wanted):
                    whole.append((policy, number))
                elif needed or number == 1:
                    helped.append((policy, number))
    return whole + helped


def _by_pattern(policies: Policies, query: str, case_sensitive: bool) -> list[tuple[Policy, int]]:
    # Arrow's engine is RE2, whose time is linear in the text. Python's can run for ever.
    import pyarrow as pa
    import pyarrow.compute as pc

    places = [(policy, number) for policy in policies for number in range(1, len(policy.lines) + 1)]
    lines = pa.array([line for policy in policies for line in policy.lines], pa.string())
    try:
        matches = pc.match_substring_regex(lines, query, ignore_case=not case_sensitive).to_pylist()
    except pa.ArrowInvalid as error:
        raise BadCall(f"{error}. The syntax is RE2's, without look-around or back-references.") from None
    return [place for place, matched in zip(places, matches, strict=True) if matched]


POLICY_TOOLS: tuple[PagedTool[Policies], ...] = (
    PagedTool(
        "list_policy_docs",
        "policy",
        "The policy documents: digests of clinical standards, and this hospital's protocols.",
        (text("pattern", "Only those with these words in their name or title."), PAGE),
        _list,
    ),
    PagedTool(
        "search_policy",
        "policy",
        "Lines of the policy documents that hold every word of the query, with their numbers.",
        (
            text("query", "A few words.").needed(),
            text("doc", "Only this document."),
            flag("regex", "Read the query as a regular expression."),
            flag("case_sensitive", "False by default."),
            integer("context_lines", f"Lines to show on each side, up to {MAX_CONTEXT_LINES}."),
            integer("max_results", "Most lines a page.", least=1),
            PAGE,
        ),
        _search,
    ),
    PagedTool(
        "read_policy",
        "policy",
        "A policy document's provenance and numbered lines, less the blank ones. Cite them as doc:L12-L15.",
        (
            text("doc", "Its id, from your instructions or list_policy_docs.").needed(),
            integer("line_start", "From 1."),
            integer("line_end", "Inclusive.", least=1),
            PAGE,
        ),
        _read,
    ),
)
