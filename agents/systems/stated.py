"""Which verdict a text states as its final one. Where a reader could doubt it, there is none."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import islice
from typing import NamedTuple

from chartaudit.study.answers import DEFINITE, VERDICTS, Verdict, spelled_verdict

MAX_LABEL_WORDS = 7
MAX_LINE = 2000
"""Of a line that states a verdict, this much is read for a hedge."""

# These patterns read lines that `_plain` has put in lower case, without emphasis.
DECORATION = re.compile(
    r"[*`\u2705\u274c\u2713\u2714\u2717\ufe0f]|\\(?:boxed|text|textbf)\b|</?(?:b|strong)>"
)
_NOUN = r"(?:answer|verdict|determination)"
_DRAFT = r"draft|initial|preliminary|tentative|provisional|interim|working|first"
MARKER = re.compile(
    r"(?P<markup>[ #>-]{0,20})(?:(?:so|thus|therefore),? )?(?:(?:my|the) )?"
    rf"(?:(?P<final>final)|(?P<draft>{_DRAFT})|overall|audit|revised|corrected|updated)? ?{_NOUN}"
    rf"(?: \((?:(?P<final_after>final)|(?P<draft_after>{_DRAFT}))\))?"
    r"(?:(?P<prose> is\b):?| ?(?:[:=\u2013\u2014]|-+ |#*$))(?P<value>.*)"
)
FINAL_IN_LINE = re.compile(rf"[.!] (?=(?:(?:my|the) )?final {_NOUN}\b)")
IN_PASSING = re.compile(
    rf"(?:\b{_NOUN} (?:is(?: actually| now)?|should be|must be|becomes|changes to)\b:?"
    r"|^[ #>-]{0,20}(?:final )?(?:conclusion|decision) ?:|[,.] (?:so|therefore),?(?= (?:yes|no)[.!]?$)"
    rf"|\b(?:final|revised|corrected|chang(?:e|ing) (?:my|the)) {_NOUN}(?: ?:| to\b))(?=(.{{0,80}}))"
)
STEP = re.compile(r"[ #>-]{0,20}(?:step|criterion|question|check|part|q) ?\d")
NUMBERED = re.compile(r"[ #>-]{0,20}\(?(?:\d{1,2}|[a-z])[.)] ")
QUESTION = re.compile(r"\?[ )\"\u201d]{0,3}$")
INTRODUCES_DRAFT = re.compile(
    r"\b(?:draft|tentative(?:ly)?|guess|hypothesis|for now|before (?:looking|checking|i ))\b"
    rf"|\b(?:{_DRAFT}) (?:impression|thought|thoughts|pass|assessment|take|{_NOUN})\b"
    rf"|\b(?:example|format|template|would (?:say|write|be)|{_DRAFT}):$|^#+ (?:{_DRAFT})$"
)
SECOND_THOUGHTS = re.compile(
    r"(?:^[ #>(-]{0,20}|[.!?] )(?:(?:but|however|no|oh|now|next|first),? )?"
    r"(?:wait(?:[,.!:\u2026\u2014]| -|$)|hm+\b|hold on[,.!]|oops|scratch that|correction[:,]"
    r"|actually(?:[,:.]| (?:no|yes|the|it|i|that|this|there)\b)"
    r"|on (?:second thought|reflection|closer)|i was wrong|(?:that|this) is (?:wrong|(?:only |just )?a guess)"
    r"|(?:let me|let['\u2019]s|i['\u2019]ll|i (?:will|should|must|(?:still )?(?:need|have|want) to))"
    r" (?:now |still |also |quickly )?"
    r"(?:first|check|double|verify|confirm|look|re-?(?:check|consider|think|read|view|examine)|search|query"
    r"|list|call|fetch|pull|get|see|make sure|start|begin|investigate)\b)"
)

WORD = re.compile(r"[^\W_]+")
AFTER_LABEL = re.compile(
    r"[\"'\u201d\u2019)\]}$]{0,4} ?"
    r"(?:$|[,;:!(\[#|\u2013\u2014]|\.(?! of\b|\.)|(?<= )-|--|because\b|with (?:\S+ )?confidence\b)"
)
AFTER_ABSTENTION = re.compile(r" (?:to|on|after|about|for|regarding|due|since|as)\b")
HEDGE = re.compile(
    r"\?|^\W*(?:or|if|unless|assuming|provided|pending)\b|\b(?:draft|tentative\w*|provisional\w*|guess"
    r"|for now|leaning|at first|to be (?:confirmed|checked|verified)|(?:need|have|yet) to (?:check|verify))\b"
    r"|\b(?:probably|possibly|maybe|perhaps|likely|partly|partially|preliminary|so far|i think)(?! ?\w)"
)
DOUBT = re.compile(
    r"\b(?:indetermin\w+|undetermin\w+|inconclusive|unclear|uncertain|unsure|unknown|not (?:sure|certain)"
    r"|(?:can ?not|can['\u2019]t|could not|unable to|impossible to|not possible to|no way (?:to|of)|hard to)"
    r" (?:be |really )?(?:determin|tell|say|know|assess|decid|answer|establish|conclud|confirm|verif)\w*"
    r"|(?:no|missing) (?:data|information)|not (?:determinable|assessable|answerable|knowable)"
    r"|(?:insufficient|not enough|too little) (?:data|information|evidence|documentation|records?|follow.?up)"
    r"|(?:too \w+|not enough|insufficient) to (?:say|tell|judge|know|decide|determine|assess))\b"
)
BOTH = re.compile(r"\byes(?: n?or | and | ?/ ?)no\b")
NAMES: dict[Verdict, re.Pattern[str]] = {
    "yes": re.compile(r"\byes\b"),
    "no": re.compile(r"\bno\b(?! ?[\w-])|\bno (?:for|on|to|if|or|otherwise)\b"),
    "lack_of_data": re.compile(r"\black of data\b"),
    "ambiguous": re.compile(r"\bambigu(?:ous|ity)\b"),
}


class Rank(IntEnum):
    WORKING = 0
    """A draft, or the answer to one step."""
    PROSE = 1
    LINE = 2
    HEADING = 3
    FINAL = 4


class Statement(NamedTuple):
    line: int
    rank: Rank
    verdict: Verdict | None
    words: str
    titles_a_section: bool


class Stated(NamedTuple):
    verdict: Verdict
    line: int
    start: int
    """The first line of the final answer. What comes before is drafts and steps."""


def stated_verdict(lines: Sequence[str]) -> Stated | None:
    """`lines` has no blank ones."""
    lines = list(map(_plain, lines))
    statements = list(_statements(lines))
    top = max((statement.rank for statement in statements), default=Rank.WORKING)
    leader = next((s for s in statements if s.rank == top != Rank.WORKING and s.verdict), None)
    if not leader or not leader.verdict:
        return None
    standing = [s for s in statements if s.rank == top or (s.rank and s.line > leader.line)]
    if any(_contradicts(statement, leader) for statement in standing):
        return None
    settled = max(statement.line for statement in standing if statement.verdict)
    if any(_takes_back(line, leader.verdict) for line in lines[settled + 1 :]):
        return None
    earlier = [statement for statement in statements if statement.line < leader.line]
    if all(s.rank >= Rank.HEADING and s.verdict == leader.verdict for s in earlier):
        return Stated(leader.verdict, leader.line, 0)
    return Stated(leader.verdict, leader.line, leader.line)


def _plain(line: str) -> str:
    return " ".join(DECORATION.sub("", line.lower()).replace("_", " ").split())


def _statements(lines: Sequence[str]) -> Iterator[Statement]:
    steps = [number for number, line in enumerate(lines) if STEP.match(line)]
    for number, line in enumerate(lines):
        if not (marker := MARKER.match(line) or MARKER.match(FINAL_IN_LINE.split(line)[-1])):
            continue
        before, after = lines[number - 1] if number else "", [*lines[number + 1 : number + 3], "", ""]
        below = not marker["value"].strip(" #")
        words = (after[0] if below else marker["value"])[:MAX_LINE]
        # A list of the possible answers chooses none.
        verdict = None if below and spelled_verdict(after[1]) else _verdict(words)
        if marker["final"] or marker["final_after"]:
            rank = Rank.FINAL
        elif (
            marker["draft"]
            or marker["draft_after"]
            or (INTRODUCES_DRAFT.search(before) and not _states_one(before))
            or (steps and steps[0] < number < steps[-1])
            or _answers_a_step(before, f"{words} {after[below]}")
        ):
            rank = Rank.WORKING
        else:
            rank = Rank.HEADING if "#" in marker["markup"] else Rank.PROSE if marker["prose"] else Rank.LINE
        yield Statement(number, rank, verdict, words, below)


def _states_one(line: str) -> bool:
    return bool((marker := MARKER.match(line)) and marker["value"].strip())


def _answers_a_step(before: str, answer: str) -> bool:
    """A question that is not numbered, and is answered with a confidence, is the audit's own."""
    numbered = STEP.match(before) or NUMBERED.match(before)
    return bool(QUESTION.search(before) and (numbered or "confidence" not in answer))


def _contradicts(statement: Statement, leader: Statement) -> bool:
    if statement.verdict:
        return statement.verdict != leader.verdict
    if leader.verdict in DEFINITE and DOUBT.search(statement.words):
        return True
    if (label := _label(statement.words)) and label[0] != leader.verdict and not statement.titles_a_section:
        return True
    return statement.rank == leader.rank and not statement.titles_a_section


def _takes_back(line: str, verdict: Verdict) -> bool:
    others = (_verdict(found[1]) for found in IN_PASSING.finditer(line))
    return bool(SECOND_THOUGHTS.search(line)) or any(other not in (None, verdict) for other in others)


def _label(words: str) -> tuple[Verdict, str] | None:
    """The verdict whose name the words begin with, and the rest. A lone letter, as of N/A, names none."""
    words = words.lstrip(" \"'\u201c\u2018([{$>#-")
    if not WORD.match(words):
        return None
    ends = [word.end() for word in islice(WORD.finditer(words), MAX_LABEL_WORDS)]
    named = ((spelled_verdict(words[:end]), words[end:]) for end in reversed(ends) if end > 1)
    return next(((verdict, rest) for verdict, rest in named if verdict), None)


def _verdict(words: str) -> Verdict | None:
    """A verdict's name that stands alone, or before a reason that does not unsay it."""
    if not (label := _label(words)):
        return None
    verdict, rest = label
    if verdict in DEFINITE:
        plain = None if DOUBT.search(rest) else AFTER_LABEL.match(rest)
    else:
        plain, rest = AFTER_LABEL.match(rest) or AFTER_ABSTENTION.match(rest), BOTH.sub("", rest)
    rival = any(NAMES[other].search(rest) for other in VERDICTS if other != verdict)
    return verdict if plain and not (rival or HEDGE.search(rest) or SECOND_THOUGHTS.search(rest)) else None
