"""A source's own ids, which may be any text, and the numbers that stand for them in a chart.

A plain number stands for itself. Any other id becomes a number of 16 digits that depends on its text alone,
so it stays the same however the export grows, and JSON holds it exactly.
"""

import hashlib
import re
from collections.abc import Callable, Iterable
from pathlib import Path

LOWEST_STAND_IN = 10**15
STAND_INS = 8 * 10**15
ROW_STAND_INS = 9 * 10**18
"""Rows far outnumber patients and visits, so their keys need more room to stay apart."""
PLAIN_NUMBER = r"[1-9][0-9]{0,14}(\.0)?"
PLAIN_TEXT = r"[A-Za-z0-9]([A-Za-z0-9_.-]{0,62}[A-Za-z0-9])?"
"""What a ref can hold, where the chart's id is text."""
STAND_IN = re.compile(r"(?<![\w.])[1-8][0-9]{15}(?!\w)")
OWN_COLUMNS = ("subject_id", "hadm_id", "stay_id", "note_id")


def chart_id(own: str) -> int:
    """The subject_id, hadm_id or stay_id for an id that a user typed."""
    if re.fullmatch(PLAIN_NUMBER, own := own.strip()):
        return int(own.removesuffix(".0"))
    hashed = hashlib.md5(own.encode(), usedforsecurity=False).digest()
    return LOWEST_STAND_IN + int.from_bytes(hashed[:8], "little") % STAND_INS


def chart_parameter(name: str, own: str) -> str:
    """The same for any of OWN_COLUMNS, as a case's parameters have it. A note's id is text in a chart too."""
    return own.strip() if name == "note_id" and re.fullmatch(PLAIN_TEXT, own.strip()) else str(chart_id(own))


def chart_id_sql(own: str, room: int = STAND_INS) -> str:
    """`chart_id`, over SQL that gives trimmed text."""
    return (
        # Most ids that are text begin with a letter, which is quicker to see.
        f"case when {own} < ':' and regexp_full_match({own}, '{PLAIN_NUMBER}') then {own}::bigint "
        f"else {stand_in_sql(own, room)} end"
    )


def stand_in_sql(text: str, room: int) -> str:
    # md5_number_upper gives the same 64 bits, by way of a string of ones and zeros, in four times as long.
    bits = f"(md5_number({text}) & {2**64 - 1}::uhugeint)::ubigint"
    return f"({bits} % {room}::ubigint)::bigint + {LOWEST_STAND_IN}"


def chart_text_id_sql(own: str) -> str:
    stand_in = f"({chart_id_sql(own)})::varchar"
    return f"case when regexp_full_match({own}, '{PLAIN_TEXT}') then {own} else {stand_in} end"


def own_ids_file(cache: Path) -> Path:
    """The columns `number` and `own`, for each id that does not stand for itself."""
    return cache / "mimic" / "own_ids.parquet"


def own_ids(cache: Path, texts: Iterable[object]) -> Callable[[object], str]:
    """A function that writes any of these ids or texts with the user's own ids in place of stand-ins.

    It is the one way to show an id to a user: `own_ids(cache, ids)(subject_id)`.
    """
    own: dict[int, str] = {}
    numbers = {int(found) for text in texts for found in STAND_IN.findall(str(text))}
    if numbers and own_ids_file(cache).exists():
        # Commands that must start quickly pay for Arrow only where there are stand-ins.
        import pyarrow.parquet

        with own_ids_file(cache).open("rb") as file:
            rows = pyarrow.parquet.read_table(file, filters=[("number", "in", numbers)]).to_pydict()
        own = dict(zip(rows["number"], rows["own"], strict=True))
    return lambda text: STAND_IN.sub(lambda found: own.get(int(found[0]), found[0]), str(text))


def with_own_ids(cache: Path, text: object) -> str:
    """`own_ids`, for one id or text."""
    return own_ids(cache, [text])(text)
