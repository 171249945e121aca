"""MIMIC-IV's times are clock times. A zone that a tool attached is dropped, if all times agree on it."""

import re
from collections.abc import Iterable, Mapping

import pyarrow as pa
import pyarrow.compute as pc

from chartaudit.sources.values import ZONE
from chartaudit.study.errors import BadInput

Clock = dict[str, str]
"""The zone that times carry, with the place of one such time. Empty if none has a zone."""


def zone_name(written: str) -> str:
    """One spelling of each offset. A named zone stays as it is."""
    zone = written.strip()
    if offset := re.fullmatch(r"([+-]\d\d):?(\d\d)?", zone):
        zone = f"{offset[1]}:{offset[2] or '00'}"
    return "UTC" if zone in ("Z", "GMT", "Etc/UTC", "+00:00", "-00:00") else zone


def zones_in(times: pa.Array) -> dict[str, str]:
    """The first of these times in each zone."""
    found = pc.struct_field(pc.extract_regex(times, rf":\d\d(?:\.\d+)?(?P<zone>{ZONE}) *$"), "zone")
    zones: dict[str, str] = {}
    for zone in found.unique().drop_null():
        zones.setdefault(zone_name(zone.as_py()), times[pc.index(found, zone).as_py()].as_py())
    return zones


def one_clock(clocks: Iterable[Mapping[str, str]]) -> Clock:
    agreed: Clock = {}
    for clock in clocks:
        for zone, place in clock.items():
            agreed.setdefault(zone, place)
    if len(agreed) > 1:
        (zone, place), (other_zone, other_place), *_ = agreed.items()
        raise BadInput(
            f"Times are on different clocks: {zone} in {place}, but {other_zone} in {other_place}. "
            "Write them all in the hospital's own time, with no zone."
        )
    return agreed
