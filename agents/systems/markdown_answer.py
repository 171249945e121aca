"""Reads the Markdown report with which the published benchmark's agents end."""

import re
from collections.abc import Iterator, Sequence

from agents.models.reasoning import without_reasoning
from agents.systems.stated import Stated, stated_verdict
from chartaudit.chart.schemas import TABLES
from chartaudit.environment.submit import MAX_CITATIONS
from chartaudit.study.answers import Answer, Evidence, Finding

MAX_REPORT_CHARACTERS = 200_000
MAX_SUMMARY = 4000
MAX_CLAIM = 400

CONFIDENCE = re.compile(r"[\s#>*_`-]{0,20}confidence[\s*_`]{0,20}(?:[:=\u2013\u2014-]|$)(.*)", re.I)
CONFIDENCE_IN_LINE = re.compile(r"\bconfidence[\s*_`:=]{1,20}(.*)", re.I)
# Not a range, nor a mark on some other scale.
PROBABILITY = re.compile(
    r"[\s*_`~]{0,20}(?>(\d{1,3}(?:[.,]\d{1,20})?|\.\d{1,20})( ?%| percent)?)"
    r"(?!\w| ?(?:[/\u2013-]|to|or|out of|of|in) ?\.?\d| \(?on a\b)",
    re.I,
)

# A role or a quote counts only where it is named as one: a guess could be graded as a false citation.
_VALUE = r'(?:["\u201c]([^"\u201d\n]{1,500})["\u201d]|([\w-]{1,60}))'
_NAMED = rf'[ \t,;(\[`*]{{0,6}}"?(role|quote)"? ?[:=] ?{_VALUE}\)?'
NAMED = re.compile(_NAMED, re.I)
CITATION = re.compile(
    r"\[policy: ?(?P<policy>[^\[\]\n]{1,500})\]"
    rf"|(?:(?<![a-z0-9])(?P<ref>(?:{'|'.join(TABLES)}):[a-z0-9][a-z0-9~-]{{0,60}})(?<![~-])\"?"
    rf"|[\[{{]\"?absent\"? ?[:=] ?(?P<absent>\d{{1,6}}))(?P<named>(?:{_NAMED}){{0,2}})[\]}}]?",
    re.I,
)
DOCUMENT = re.compile(r"\s*([\w./-]+)[\s:,]+(.*)")
SPAN = re.compile(r"\bL(\d{1,6})(?: ?[\u2013\u2014-] ?L?(\d{1,6}))?\b", re.I)
SENTENCE_END = re.compile(r"[.!?]\s|[;\n]")


def parse_report(text: str) -> Answer | None:
    """The final answer in a reply, or None unless that plainly gives one verdict."""
    text = without_reasoning(text.lstrip("\ufeff"))
    if len(text) > MAX_REPORT_CHARACTERS:
        return None
    lines = text.splitlines()
    places = [place for place, line in enumerate(lines) if line.strip()]
    worded = [lines[place] for place in places]
    if not (stated := stated_verdict(worded)):
        return None
    final = "\n".join(lines[places[stated.start] :])
    return Answer(
        verdict=stated.verdict,
        confidence=_confidence(worded, stated),
        summary=final.strip()[:MAX_SUMMARY],
        findings=_findings(final),
    )


def _confidence(lines: Sequence[str], stated: Stated) -> float | None:
    """The one beside the verdict or, failing that, the only one in the final answer."""
    given = {
        number: _probability(
            found[1] if found[1].strip(" \t*_`") else "".join(lines[number + 1 : number + 2])
        )
        for number in range(stated.start, len(lines))
        if (found := CONFIDENCE.match(lines[number]))
    }
    if (found := CONFIDENCE_IN_LINE.search(lines[stated.line])) and PROBABILITY.match(found[1]):
        return _probability(found[1])
    beside = [given[number] for number in (stated.line + 1, stated.line + 2) if number in given]
    values = beside[:1] or list(set(given.values()))
    return values[0] if len(values) == 1 else None


def _probability(text: str) -> float | None:
    if not (found := PROBABILITY.match(text)):
        return None
    value = float(found[1].replace(",", ".")) / (100 if found[2] else 1)
    return value if value <= 1 else None


def _findings(text: str) -> tuple[Finding, ...]:
    """Past the limit that submit_answer sets, citations are dropped, so that a report is no way round it."""
    claims: dict[str, list[Evidence | str]] = {}
    claim, read_to, count = "", 0, 0
    for found in CITATION.finditer(text):
        # Citations with no words between them support the same claim.
        claim = _last_sentence(text[read_to : found.start()]) or claim
        read_to = found.end()
        for citation in _policy_lines(found["policy"]) if found["policy"] else [_evidence(found)]:
            if count < MAX_CITATIONS and citation not in claims.get(claim, ()):
                claims.setdefault(claim, []).append(citation)
                count += 1
    return tuple(
        Finding(
            claim=claim,
            evidence=tuple(citation for citation in cited if isinstance(citation, Evidence)),
            policy=tuple(citation for citation in cited if isinstance(citation, str)),
        )
        for claim, cited in claims.items()
    )


def _last_sentence(text: str) -> str:
    sentences = [part.strip(" \t#>*_`|,:-([{)]}") for part in SENTENCE_END.split(text)]
    worded = [part for part in sentences if re.search(r"\w", part) and part.lower() not in ("and", "ref")]
    return worded[-1][-MAX_CLAIM:] if worded else ""


def _evidence(found: re.Match[str]) -> Evidence:
    named = {name.lower(): quoted or word for name, quoted, word in NAMED.findall(found["named"])}
    if found["absent"]:
        return Evidence(absent=int(found["absent"]), role=named.get("role"))
    table, _, key = found["ref"].partition(":")
    return Evidence(ref=f"{table.lower()}:{key}", role=named.get("role"), quote=named.get("quote"))


def _policy_lines(citation: str) -> Iterator[str]:
    for part in citation.split(";"):
        if found := DOCUMENT.match(re.sub(r"^\s*policy:", "", part, flags=re.I)):
            document = found[1].lower().rpartition("/")[2].removesuffix(".md")
            for first, last in SPAN.findall(found[2]):
                low, high = sorted((int(first), int(last or first)))
                yield f"{document}:L{low}-L{high}"
