"""Results in words: a scale's answers are given their numbers, and what rules cannot read is left over."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from chartaudit.chart.vocabulary import ANSWERS, CONCEPTS, Answer, Item
from chartaudit.chart.vocabulary.units import conversion, to_chart
from chartaudit.sources.mapping.as_read import AsRead, Changes, Lookup, among, rows_where
from chartaudit.sources.mapping.findings import OTHER, Entry
from chartaudit.sources.mapping.kinds import ITEM_KINDS, VALUE
from chartaudit.sources.mapping.measures import NUMBER, Measured, unit_choice
from chartaudit.sources.mapping.resemblance import same
from chartaudit.sources.mapping.sheet import Choice, Confirmed, key_of

NO_RESULT = re.compile(
    r"(?i)[\W_]*|error|cancell?ed|not done|test not performed|tnp|qns|clotted"
    r"|unable to (report|assess)\.?|uta"
)
"""Words that hide no result. MIMIC-IV masks a value with underscores, and rules allow for that."""
SCORED = (
    r"\(?(?P<score>[+-]?\d)\)?(?:[\s:=>-]+(?P<words>\D.*))?",
    r"(?P<words>.*?) *\((?P<score>[+-]?\d)\)",
)
"""As in `-2 Light sedation` and `Confused (4)`."""
UNCOPIED = "a number that valuenum lacks"


def map_answers(
    read: AsRead, name: str, key: str, measured: Sequence[Measured], confirmed: Confirmed, changes: Changes
) -> Iterator[Entry]:
    """Adds the lookups that fill `valuenum`, and that give `value` the words which rules look for."""
    kind = ITEM_KINDS[name]
    asked = {one.key: (one, one.item) for one in measured if one.item and _is_read(one, one.item)}
    if kind.number != "valuenum" or not asked:
        return
    row, counting = _counting(key, list(asked.values()))
    numbers, words = dict[str, list[Any]](), dict[str, list[Any]]()
    for found, measure, value, number, rows in read.count(kind.table, "answers", counting):
        (one, item), value = asked[measure], value.strip()
        code = f"{one.code if item.unit else one.entry.code} = {value}"
        choice, is_scale = confirmed.get(key_of(name + VALUE, code)), item.itemid in ANSWERS
        if choice and same(choice.maps_to, OTHER):
            continue
        if choice and not is_scale:
            chosen_unit = unit_choice(name, one, confirmed)
            unit = chosen_unit.maps_to if chosen_unit else one.unit
            numbers[found] = [_chosen_number(choice, item, value, unit)]
        elif is_scale and (
            answer := _chosen_answer(choice, item) if choice else _answer(item, value, number)
        ):
            if answer.number not in (None, number):
                numbers[found] = [answer.number]
            if value != answer.word and (choice or _needs_its_word(item, answer, value)):
                words[found] = [answer.word]
        elif number is not None or not NO_RESULT.fullmatch(value):
            bound = None if is_scale else re.fullmatch(NUMBER, value)
            yield Entry(
                kind=name + VALUE,
                code=code,
                label=one.entry.label,
                rows=rows,
                status="left_over",
                concepts=(item.concept,),
                maps_to=bound[2] if bound else "",
                problem=f"have {UNCOPIED if value == UNCOPIED else 'a value that rules cannot read'}",
                found_by={kind.table: (row, found)},
            )
    for column, held_as, new in (("valuenum", "double", numbers), ("value", "varchar", words)):
        if new:
            filled = {column: f"coalesce($.new, theirs.{column})"}
            changes.lookups[kind.table].append(Lookup(row, {"new": held_as}, new, filled))


def answer_in_words(itemid: int, text: str) -> Answer | None:
    text = " ".join(text.split())
    for answer in ANSWERS[itemid] if text else ():
        named = any(same(text, " ".join(word.split())) for word in (answer.word, answer.loinc))
        if named or re.fullmatch(f"{answer.wording}|{answer.own}", text, re.IGNORECASE):
            return answer
    return None


def _is_read(one: Measured, item: Item) -> bool:
    if item.itemid not in ANSWERS:
        return bool(CONCEPTS[item.concept].unit)
    # Rules were written for the words of MIMIC-IV's own items, which are more than are listed.
    is_mimics = one.entry.status == "own" or one.entry.code.startswith("mimic:")
    return ANSWERS[item.itemid][0].number is not None or not is_mimics


def _counting(key: str, asked: Sequence[tuple[Measured, Item]]) -> tuple[str, str]:
    """SQL for a row's code and value, and a count of those: all of a scale's, and others with no number."""
    scales = among(key, (one.theirs for one, item in asked if item.itemid in ANSWERS))
    measures, both = among(key, (one.theirs for one, _ in asked)), f"concat({key}, '|', valueuom)"
    text = f"""case when {scales} then coalesce(theirs.value, theirs.valuenum::varchar)
        when theirs.valuenum is null and {measures}
        then if(isfinite(try_cast(theirs.value as double)), '{UNCOPIED}', theirs.value) end"""
    row = f"{both} || '|' || ({text}) || concat('|', theirs.valuenum)"
    counting = f"""select {row} as found, {both}, {text}, valuenum, {rows_where()} from theirs
        where {measures} and (valuenum is null or {scales})
        group by all having count({row}) > 0 order by all"""
    return row, counting


def _answer(item: Item, text: str, number: float | None) -> Answer | None:
    """None unless the words and every number that stands beside them agree."""
    words, scores = text.replace("\N{MINUS SIGN}", "-").removesuffix(".0"), {number} - {None}
    scored = next(filter(None, (re.fullmatch(form, words) for form in SCORED)), None)
    if scored and not answer_in_words(item.itemid, words):
        words, scores = scored["words"] or "", {*scores, float(scored["score"])}
    if worded := answer_in_words(item.itemid, words):
        return worded if worded.number is None or scores <= {worded.number} else None
    fitting = [one for one in ANSWERS[item.itemid] if scores == {one.number}]
    # A verbal score of 1 beside unknown words may be that of a patient with a breathing tube.
    return fitting[0] if len(fitting) == 1 or (fitting and not words.strip("_")) else None


def _needs_its_word(item: Item, answer: Answer, text: str) -> bool:
    """The source's own words stay, unless they are a code or rules would not know the answer by them."""
    first = next(one for one in ANSWERS[item.itemid] if one.number == answer.number)
    by_words = answer.number is None or answer != first
    return (by_words and not re.fullmatch(answer.own, text, re.IGNORECASE)) or same(text, answer.loinc)


def _chosen_answer(choice: Choice, item: Item) -> Answer:
    if answer := _answer(item, choice.maps_to, None):
        return answer
    raise choice.refusal(f"an answer of {item.label}", [*(one.word for one in ANSWERS[item.itemid]), OTHER])


def _chosen_number(choice: Choice, item: Item, text: str, unit: str) -> float:
    """The sheet gives it in the row's own unit."""
    if text == UNCOPIED:
        raise choice.refusal("every one of those numbers. Fill valuenum in the source")
    if not re.fullmatch(r"-?\d*\.?\d+", choice.maps_to):
        raise choice.refusal(f"a number, or {OTHER}")
    return to_chart(item, float(choice.maps_to), unit) if conversion(item, unit) else float(choice.maps_to)
