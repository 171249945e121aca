"""Finding a keyword in prose: a stem inside any word, but an abbreviation only where it is one."""

import re
from collections import Counter
from collections.abc import Iterator

# "EF" is inside "chief" and starts "effusion". "AKI" is inside "taking", but "hep" starts "heparin".
LONGEST_WHOLE_WORD, LONGEST_WORD_START = 2, 3
# The longer abbreviations that someone who types the shorter one means too.
COMPOUNDS = {
    "ct": "cta ctpa ctv nchct ctap",
    "ef": "lvef rvef hfref hfpef hfmref",
    "gi": "gib ugib lgib ugi",
    "gib": "ugib lgib",
    "hd": "ihd cvvhd cvvhdf",
    "hf": "chf adhf hfref hfpef hfmref",
    "mi": "ami stemi nstemi",
    "mr": "mri mra mrv mrcp",
    "rbc": "prbc prbcs",
    "rrt": "crrt",
    "tpa": "rtpa",
}
LONGEST_WORD = 40


class Keyword:
    def __init__(self, keyword: str, whole_word: bool | None = None) -> None:
        """Without `whole_word`, the keyword's length decides."""
        self.keyword = keyword
        # Notes are wrapped, so a phrase can run over a line's end.
        self._pattern = re.compile(r"\s+".join(map(re.escape, keyword.split())))
        by_length = whole_word is None
        starts = len(keyword) <= LONGEST_WORD_START if by_length else whole_word
        ends = len(keyword) <= LONGEST_WHOLE_WORD if by_length else whole_word
        self._starts, self._ends = starts and keyword[0].isalpha(), ends and keyword[-1].isalpha()
        self._also = {f"{keyword}s", *COMPOUNDS.get(keyword.lower(), "").split()} if by_length else set()
        self.passed_over: Counter[str] = Counter()
        """The longer words that held it and did not count."""

    def places(self, text: str) -> Iterator[tuple[int, int]]:
        for match in self._pattern.finditer(text):
            start, end = match.span()
            joined_before = self._starts and text[start - 1 : start].isalpha()
            joined = joined_before or (self._ends and text[end : end + 1].isalpha())
            if joined and (word := _word_around(text, start, end)) not in self._also:
                self.passed_over[word] += 1
            else:
                yield start, end

    def is_in(self, text: str) -> bool:
        return self.keyword in text and any(self.places(text))


def _word_around(text: str, start: int, end: int) -> str:
    first, last = max(0, start - LONGEST_WORD), end + LONGEST_WORD
    while start > first and text[start - 1].isalpha():
        start -= 1
    while end < last and text[end : end + 1].isalpha():
        end += 1
    return text[start:end]
