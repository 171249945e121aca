"""Flowsheet items whose labels suggest nothing, and what their answers say that they may be."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from chartaudit.chart.vocabulary import ANSWERS, ITEMS, WORDS
from chartaudit.sources.mapping.answers import answer_in_words
from chartaudit.sources.mapping.as_read import AsRead, among
from chartaudit.sources.mapping.measures import Measured
from chartaudit.sources.mapping.resemblance import has

COMMONEST = 10
PRESSURE = r"^\d{2,3} ?/ ?\d{2,3}\b"
TELLING = {
    "delirium_screen": r"^(positive|negative)$|delirium|delirious|\bcam\b",
    "systolic": PRESSURE,
    "diastolic": PRESSURE,
    "code_status": "|".join([r"\b(DNA?R|DNI|CMO)\b|comfort (measures|care)", *WORDS["code_status"].values()]),
}
"""How the concepts that have no scale are written."""
TELLS_NOTHING = r"^\W*(\d\W*|yes|no|none|true|false|done|not done|active|passive|t)$"
SCALES = {"verbal_response": 223900, "sedation_scale": 228096}
"""Those whose numbers shipped rules compare."""


def concepts_by_answers(read: AsRead, key: str, items: Sequence[Measured]) -> dict[str, set[str]]:
    """By code, the concepts whose answers are among its commonest values."""
    codes, fitting = {one.theirs: one.entry.code for one in items}, defaultdict[str, set[str]](set)
    if not codes:
        return {}
    sql = f"""select {key} as theirs_key, value from theirs
        where value is not null and {among(key, codes)} group by 1, 2
        qualify row_number() over (partition by theirs_key order by count(*) desc, value) <= {COMMONEST}"""
    values = defaultdict[str, list[str]](list)
    for theirs, value in read.ask("chartevents", "commonest", sql):
        values[codes[theirs]].append(value.strip())
    for code, texts in values.items():
        fitting[code] = {concept for text in texts for concept in _answered_by(text)}
        for concept, itemid in SCALES.items():
            if {text.removeprefix("+").removesuffix(".0") for text in texts} <= {
                f"{one.number:g}" for one in ANSWERS[itemid]
            }:
                fitting[code].add(concept)
    return fitting


def _answered_by(text: str) -> Iterator[str]:
    yield from (concept for concept, words in TELLING.items() if has(words, text))
    if not has(TELLS_NOTHING, text):
        words = text.lstrip("+-0123456789 :=")
        yield from (ITEMS[itemid].concept for itemid in ANSWERS if answer_in_words(itemid, words))
